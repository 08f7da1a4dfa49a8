#pragma once

#include "match/catalog.h"
#include "store/db_client.h"
#include "store/tables/rules.h"

namespace parlor::journal {

/// Stores the files of each game that has any, so that its journals can be replayed after they have been edited, and
/// deletes them once nothing needs them.
///
/// Each node renews the leases of the versions that it has in memory. Any other is deleted when its lease ends, unless
/// a search finds a stored room or match that names it.
class RulesArchive {
 public:
  RulesArchive(net::Loop& loop, store::DbClient& db);

  /// Gives the work that stores these games' files. They are then kept for as long as the games exist.
  store::Work keep(const match::Catalog& games);
  void stop() { stopped_ = true; }

 private:
  void renew();
  void begin_search();
  void continue_search();
  void conclude_search();

  net::Loop& loop_;
  store::DbClient& db_;
  std::vector<std::weak_ptr<const Rules>> in_memory_;
  std::shared_ptr<store::RulesSearch> search_;
  Millis search_began_ = 0;
  net::Timer renewal_{[this] { renew(); }};
  net::Timer next_search_{[this] { begin_search(); }};
  net::Timer next_step_{[this] { continue_search(); }};
  bool stopped_ = false;
};

}  // namespace parlor::journal
