#pragma once

#include "journal/outbox.h"
#include "store/db_client.h"

namespace parlor::services {

/// Hands what rooms have announced to the services, in the services' lane. Each loop has one, and any of them may take
/// any announcement.
class OutboxReader {
 public:
  using Apply = std::function<void(store::Sql&, const journal::Announcement&)>;

  OutboxReader(net::Loop& loop, store::DbClient& db, Apply apply) : loop_(loop), db_(db), apply_(std::move(apply)) {}

  /// Empties the outbox soon. It waits a little if it has just done so, so that many announcements share a commit.
  void wake();
  /// Does the same, also with the announcements that have failed before.
  void retry_postponed();
  /// From now on it does not wait, and does not try again after a failure.
  void stop();

  /// Reads like DbClient::run(), but only after all that has been announced so far has taken effect. So a rating is
  /// right as soon as its match is shown to be over.
  template <class Work, class Then>
  void read_after_results(Work work, Then then) {
    using Value = std::optional<std::invoke_result_t<Work&, store::Sql&>>;
    const auto read_if_empty = [work](store::Sql& sql) -> Value {
      if (journal::has_announcements(sql)) return std::nullopt;
      return work(sql);
    };
    db_.run(store::Lane::read, read_if_empty, [this, work, then](std::optional<Value> first_try) {
      if (!first_try) return then(Value());
      if (*first_try) return then(std::move(*first_try));
      drain([this, work, then](bool is_drained) {
        if (!is_drained) return then(Value());
        db_.run(store::Lane::read, work, then);
      });
    });
  }

 private:
  void drain(store::Done then);
  void begin_round();
  void take_some();

  net::Loop& loop_;
  store::DbClient& db_;
  Apply apply_;
  // A round that is under way may have missed an announcement, so whoever comes meanwhile waits for the next.
  std::vector<store::Done> this_round_;
  std::vector<store::Done> next_round_;
  Millis next_round_at_ = 0;
  bool stopping_ = false;
  net::Timer timer_{[this] { drain([](bool) {}); }};
};

}  // namespace parlor::services
