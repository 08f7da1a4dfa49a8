#pragma once

#include <span>
#include <vector>

#include "room/courier.h"
#include "room/table.h"

namespace parlor::room {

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
class Publisher {
 public:
  /// For members that have been shown the table as it is.
  explicit Publisher(const Table& table);
  Publisher(Publisher&&) noexcept;
  Publisher& operator=(Publisher&&) noexcept;
  ~Publisher();

  std::vector<Delivery> publish(const Table& table, const Input& input, const Effects& effects,
                                std::span<const Ack> acks = {});

  /// For a member that starts afresh: what it is told next builds on this.
  NoticePtr whole(const Table& table, Viewer viewer);

  /// In a world, whether the two are near each other.
  bool are_in_sight(Viewer one, Viewer other) const;

 private:
  NoticePtr roster_patch(const Table& table);
  std::vector<NoticePtr> stage_patches(const Table& table);
  void add_views(std::vector<Delivery>& deliveries, const Table& table, const Effects& effects);
  void add_own_view(std::vector<Delivery>& deliveries, const Table& table, MemberId sender, const Effects& effects);
  void add_ticks(std::vector<Delivery>& deliveries, const Table& table, std::span<const Ack> acks);

  Data roster_;
  std::vector<std::string> stages_;     // encoded; by seat, then the watchers'; empty where nobody looks
  std::unique_ptr<Interest> interest_;  // in a world
};

/// For a member that is about to get a whole view. Null unless it may have missed a result that this no longer shows.
NoticePtr missed_result(const Table& table, const Member& member);

}  // namespace parlor::room
