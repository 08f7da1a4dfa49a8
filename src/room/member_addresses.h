#pragma once

#include <boost/unordered/unordered_flat_map.hpp>
#include <set>

#include "cluster/map.h"
#include "match/room_data.h"
#include "protocol/session_address.h"
#include "replication/member_forms.h"

namespace parlor::room {

/// Where the sessions of a room's members are. The room learns that from their own messages.
///
/// A member that it has not heard of is taken to be on node 0, in epoch 0. On a lone server that is always right, so
/// there it keeps no address. A cluster has no node 0, so there what is sent to such a member is dropped.
class MemberAddresses {
 public:
  SessionAddress of(MemberId member) const;
  /// Returns whether the session has been heard from in a later epoch.
  bool is_outdated(const SessionAddress& address) const { return of(address.member).epoch > address.epoch; }
  void note(const SessionAddress& address);
  void forget(MemberId member);

  const replication::MemberForms& forms() const;
  /// Only a game with ticks needs this.
  void note_form(const SessionAddress& address);
  /// Call it when a room has gone back, and may have lost members that it has not told so.
  void keep_forms_of(const match::RoomData& data);

  /// Returns the members whose node is not in the map.
  std::vector<MemberId> stranded(const cluster::Map& map) const;

  /// A room that has moved here waits a moment for its members to report, so that nobody misses an event or is taken
  /// for gone.
  void await_reports(const match::RoomData& data, Millis now);
  /// Returns until when the room should still wait, if it should.
  std::optional<Millis> waits_until(Millis now) const;

 private:
  struct Known {
    boost::unordered_flat_map<MemberId, SessionAddress> addresses;
    replication::MemberForms forms;
    std::set<MemberId> awaited;
    Millis awaited_until = 0;
  };

  Known& known();

  std::unique_ptr<Known> known_;
};

}  // namespace parlor::room
