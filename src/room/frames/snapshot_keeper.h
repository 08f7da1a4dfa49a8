#pragma once

#include "room/frames/checksum_votes.h"
#include "room/frames/requests.h"
#include "room/room_core.h"

namespace parlor::room {

/// Gets a match's snapshots, one at a time, from the judge or from a seat. It stores one only once its frame is stored
/// and its checksum is known to be right, and deletes those that nobody can need any more.
class SnapshotKeeper {
 public:
  SnapshotKeeper(RoomCore& room, const ChecksumVotes& votes);

  /// Call it after each frame that members are sent.
  void on_frame(std::int64_t released);
  /// Takes the judge's snapshot, if one is due. Its frame need not be stored yet.
  void offer(std::int64_t frame, std::string bytes);
  Verdict add_piece(Seat seat, const PutSnapshotArgs& piece);
  void forget_after(std::int64_t frame);

 private:
  struct Pending {
    std::int64_t frame = 0;
    Viewer sender{};  // The judge has no seat.
    std::optional<std::size_t> size{};
    std::string bytes{};
    std::string right_checksum{};
  };

  void ask_seat(std::int64_t released);
  void review_pending(std::int64_t released);
  void store(Pending snapshot, std::int64_t released);

  RoomCore& room_;
  const ChecksumVotes& votes_;
  std::int64_t next_due_;  // The next snapshot is of this frame, or of a later one.
  std::optional<Pending> pending_;
  Seat last_asked_ = -1;
  std::vector<std::int64_t> stored_;  // These are the frames of the snapshots, the oldest first.
};

}  // namespace parlor::room
