#pragma once

#include "store/db_client.h"
#include "store/player_tables.h"
#include "store/session_epochs.h"

namespace parlor::store {

/// Trims the database at start and then once a minute, a little at a time.
class Janitor {
 public:
  Janitor(net::Loop& loop, DbClient& db, Millis retention, Millis session_linger)
      : loop_(loop), db_(db), retention_(retention), session_linger_(session_linger) {
    timer_.start(loop, 0);
  }

  void stop() { stopped_ = true; }

 private:
  void sweep() {
    if (stopped_) return;
    const auto more = std::make_shared<bool>(false);
    db_.write(
        [more, now = loop_.unix_time(), retention = retention_, linger = session_linger_](Sql& sql) {
          sql.take_turn();
          *more = trim(sql, now, retention);
          *more = trim_orphans(sql, now, linger) || *more;
          *more = sql.shrink() || *more;
        },
        [this, more](bool stored) { timer_.start(loop_, stored && *more ? 20 : 60'000); });
  }

  net::Loop& loop_;
  DbClient& db_;
  Millis retention_;
  Millis session_linger_;
  net::Timer timer_{[this] { sweep(); }};
  bool stopped_ = false;
};

}  // namespace parlor::store
