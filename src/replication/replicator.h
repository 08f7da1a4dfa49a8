#pragma once

#include <span>
#include <vector>

#include "match/room_state.h"
#include "protocol/notice.h"

namespace parlor::replication {

class Interest;

struct Delivery {
  MemberId member;
  NoticePtr notice;
};

/// How far a seat's controls have got.
struct Ack {
  std::int64_t seq = 0;  // of the last one applied
  int spare = 0;         // how many were waiting behind it
};

/// Turns what an input did into what each member is told. It remembers the last view of each seat and one for all the
/// watchers, so the game is asked for views in proportion to its seats, whatever the audience.
/// It throws if the game does, or if what the game shows cannot be sent.
class Replicator {
 public:
  /// For members that have been shown the state as it is.
  explicit Replicator(const match::RoomState& state);
  Replicator(Replicator&&) noexcept;
  Replicator& operator=(Replicator&&) noexcept;
  ~Replicator();

  std::vector<Delivery> publish(const match::RoomState& state, const match::Input& input, const match::Effects& effects,
                                std::span<const Ack> acks = {});

  /// For a member that starts afresh: what it is told next builds on this.
  NoticePtr whole(const match::RoomState& state, Viewer viewer);

  /// In a world, whether the two are near each other.
  bool are_in_sight(Viewer one, Viewer other) const;

 private:
  NoticePtr roster_patch(const match::RoomState& state);
  std::vector<NoticePtr> stage_patches(const match::RoomState& state);
  void add_views(std::vector<Delivery>& deliveries, const match::RoomState& state, const match::Effects& effects);
  void add_own_view(std::vector<Delivery>& deliveries, const match::RoomState& state, MemberId sender,
                    const match::Effects& effects);
  void add_ticks(std::vector<Delivery>& deliveries, const match::RoomState& state, std::span<const Ack> acks);

  Data roster_;
  std::vector<std::string> stages_;     // encoded; by seat, then the watchers'; empty where nobody looks
  std::unique_ptr<Interest> interest_;  // in a world
};

/// For a member that is about to get a whole view. Null unless it may have missed a result that this no longer shows.
NoticePtr missed_result(const match::RoomState& state, const match::Member& member);

}  // namespace parlor::replication
