#pragma once

#include <span>

#include "match/room_state.h"
#include "protocol/notice.h"
#include "replication/member_forms.h"

namespace parlor::replication {

struct Delivery {
  MemberId member;
  NoticePtr notice;
};

/// How far a seat's controls have got.
struct Ack {
  std::int64_t seq = 0;  // This is the number of the last one that was applied.
  int spare = 0;         // So many were waiting behind it.
};

/// Turns what an input did into what each member is sent. Departures, results and events are the same in every room.
/// A subclass decides how members learn of the game's state.
///
/// Each method throws if the game does, or if what the game shows cannot be sent.
class Replicator {
 public:
  /// Chooses the replicator for a room, whose members have been shown the state as it is. Its series of
  /// cumulative ticks count up from above `series`, which must be far from that of the room's earlier replicators.
  static std::unique_ptr<Replicator> make(const match::RoomState& state, std::int64_t series = 0);
  virtual ~Replicator() = default;

  /// `state` has taken the input. `acks` go by seat.
  std::vector<Delivery> publish(const match::RoomState& state, const match::Input& input, const match::Effects& effects,
                                std::span<const Ack> acks = {}, const MemberForms& forms = {});

  /// Returns the whole view for a member that starts afresh. What it is sent next builds on this.
  virtual NoticePtr restart(const match::RoomState& state, Viewer viewer, PatchForm form) = 0;

  /// Takes what a client with cumulative ticks says that it has applied. A false claim harms only that client.
  virtual void acknowledge(MemberId /*member*/, AppliedTick /*applied*/) {}

  /// Returns whether the two are near enough to hear each other's chat.
  virtual bool are_in_sight(Viewer one, Viewer other) const = 0;

 private:
  virtual void add_input(std::vector<Delivery>& deliveries, const match::RoomState& state, MemberId sender,
                         const match::Effects& effects, const MemberForms& forms) = 0;
  virtual void add_tick(std::vector<Delivery>& deliveries, const match::RoomState& state, std::span<const Ack> acks,
                        const MemberForms& forms) = 0;
};

NoticePtr event_notice(std::string name, Data data);

/// Returns the result that a member may have missed, if the view no longer shows it. Otherwise it returns null.
NoticePtr missed_result(const match::RoomState& state, const match::Member& member);

}  // namespace parlor::replication
