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

/// How many players the queue puts into a match of one kind.
struct GroupSize {
  int max = 0;
  int min = max;
  int teams = 1;
  Millis start_after_ms = 0;  // A group of fewer than `max` waits so long for more.

  bool operator==(const GroupSize&) const = default;
  /// Returns how many bots so many people need beside them, for a match with even teams.
  int bots_for(int people) const;
};

/// Those who wait for one kind of room.
class Pool {
 public:
  /// Its players are in the order of their seats.
  using Group = std::vector<match::MatchedPlayer>;

  explicit Pool(GroupSize size) : size_(size) {}

  const GroupSize& size() const { return size_; }
  bool empty() const { return tickets_.empty(); }
  /// Returns the members, with the longest wait first.
  std::vector<MemberId> longest_waiting() const;
  void add(Ticket ticket);
  std::optional<Ticket> remove(MemberId member);

  /// Takes out all who can play now. Only a group whose players all allow bots can need any.
  std::vector<Group> pass(Millis now);

 private:
  GroupSize size_;
  std::vector<Ticket> tickets_;
  boost::unordered_flat_map<MemberId, std::size_t> index_of_;
};

}  // namespace parlor::services::lobby
