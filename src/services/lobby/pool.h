#pragma once

#include <boost/unordered/unordered_flat_map.hpp>

#include "match/input.h"

namespace parlor::services::lobby {

struct Ticket {
  match::MatchedPlayer entrant;
  std::int64_t rating = 0;
  Millis since = 0;
  std::optional<Millis> bots_at{};  // From this time on, bots may fill the other seats.
};

/// Those who wait for one kind of room.
class Pool {
 public:
  using Group = std::vector<match::MatchedPlayer>;

  explicit Pool(int seats) : seats_(seats) {}

  bool empty() const { return tickets_.empty(); }
  void add(Ticket ticket);
  bool remove(MemberId member);

  /// Takes out all who can play now. A group that is short of the seats wants bots in the rest.
  std::vector<Group> pass(Millis now);

 private:
  std::size_t seats_;
  std::vector<Ticket> tickets_;
  boost::unordered_flat_map<MemberId, std::size_t> index_of_;
};

}  // namespace parlor::services::lobby
