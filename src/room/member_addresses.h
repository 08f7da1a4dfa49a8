#pragma once

#include <boost/unordered/unordered_flat_map.hpp>
#include <set>

#include "match/room_state.h"
#include "room/session_sender.h"

namespace parlor::room {

/// A room's way to its members. In a cluster it knows their nodes from their own messages, and a room that has moved
/// knows none: it waits a moment for them to report, so that nobody misses an event or is taken for gone.
class MemberAddresses {
 public:
  explicit MemberAddresses(SessionSender& sender) : sender_(sender) {}
  /// In a cluster.
  MemberAddresses(SessionSender& sender, const match::RoomState& state, Millis now);

  void notify(MemberId member, const NoticePtr& notice) const;
  std::optional<SessionAddress> address_of(MemberId member) const;

  /// Whether the session has been heard from since, in a later epoch.
  bool is_outdated(const SessionAddress& address) const;
  void note(const SessionAddress& address);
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
    boost::unordered_flat_map<MemberId, SessionAddress> addresses;
    std::set<MemberId> awaited;
    Millis awaited_until = 0;
    Ping ping;
  };

  SessionSender& sender_;
  std::unique_ptr<Known> known_;
};

}  // namespace parlor::room
