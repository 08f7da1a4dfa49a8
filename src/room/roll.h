#pragma once

#include <boost/unordered/unordered_flat_map.hpp>
#include <set>

#include "room/courier.h"
#include "room/table.h"

namespace parlor::room {

/// A room's way to its members. In a cluster it knows their nodes from their own letters, and a room that has moved
/// knows none: it waits a moment for them to report, so that nobody misses an event or is taken for gone.
class Roll {
 public:
  explicit Roll(Courier& courier) : courier_(courier) {}
  /// In a cluster.
  Roll(Courier& courier, const Table& table, Millis now);

  void notify(MemberId member, const NoticePtr& notice) const;
  std::optional<Address> address_of(MemberId member) const;

  /// Whether the session has been heard from since, in a later stint.
  bool is_outdated(const Address& address) const;
  void note(const Address& address);
  void forget(MemberId member);
  /// Those whose node is not in the map.
  std::vector<MemberId> stranded(const cluster::Map& map) const;

  /// Until when the room should still wait, if it should.
  std::optional<Millis> waits_until(Millis now) const;

  /// A node is asked whether it is alive, at that room time.
  void begin_ping(cluster::NodeId node, Millis time) { known_->ping = {node, time, false}; }
  void end_ping() { known_->ping.has_ended = true; }
  bool awaits_ping() const { return known_ && !known_->ping.has_ended; }
  bool was_pinged_since(cluster::NodeId node, Millis time) const {
    return known_->ping.node == node && known_->ping.time >= time;
  }

 private:
  struct Ping {
    cluster::NodeId node = 0;
    Millis time = 0;
    bool has_ended = true;
  };

  struct Known {
    boost::unordered_flat_map<MemberId, Address> addresses;
    std::set<MemberId> awaited;
    Millis awaited_until = 0;
    Ping ping;
  };

  Courier& courier_;
  std::unique_ptr<Known> known_;
};

}  // namespace parlor::room
