#pragma once

#include "room/catalog.h"
#include "store/desk.h"
#include "store/edition_tables.h"

namespace parlor::room {

/// Stores the files of each game that has any, so that its journals can be replayed after they have been edited, and
/// deletes them once nothing needs them.
///
/// Each node renews the leases of the editions that it has in memory. Any other is deleted when its lease ends, unless
/// a search finds a stored room or match that names it.
class EditionKeeper {
 public:
  EditionKeeper(net::Loop& loop, store::Desk& desk);

  /// Gives the work that stores these games' files. They are then kept for as long as the games exist.
  store::Work keep(const Catalog& games);
  void stop() { stopped_ = true; }

 private:
  void renew();
  void begin_search();
  void continue_search();
  void conclude_search();

  net::Loop& loop_;
  store::Desk& desk_;
  std::vector<std::weak_ptr<const Rules>> in_memory_;
  std::shared_ptr<store::EditionSearch> search_;
  Millis search_began_ = 0;
  net::Timer renewal_{[this] { renew(); }};
  net::Timer next_search_{[this] { begin_search(); }};
  net::Timer next_step_{[this] { continue_search(); }};
  bool stopped_ = false;
};

}  // namespace parlor::room
