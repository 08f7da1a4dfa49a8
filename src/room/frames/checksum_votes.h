#pragma once

#include "match/room_data.h"

namespace parlor::room {

/// The data of the event `divergence`.
struct Divergence {
  std::int64_t frame = 0;
  std::vector<Seat> seats;
};
PARLOR_FIELDS(Divergence, frame, seats)

/// Returns the checksum that goes with a snapshot, which is its SHA-256.
std::string checksum_of_snapshot(std::string_view snapshot);

/// Compares the seats' checksums of a match's recent frames. The right checksum is the judge's, or else that of more
/// than half of the seats that have not left. None of this is stored, since the next checksums show the same.
class ChecksumVotes {
 public:
  /// `released` is the last frame that members have been sent. A seat's second checksum for a frame is ignored, and
  /// so is one for a frame that is too old.
  void add(const match::RoomData& room, std::int64_t released, Seat seat, std::int64_t frame, std::string checksum);
  void add_judges(const match::RoomData& room, std::int64_t frame, std::string checksum);
  void forget_after(std::int64_t frame) { rounds_.erase(rounds_.upper_bound(frame), rounds_.end()); }

  /// Call it after each frame. Returns the divergences that the seats are to be told of.
  std::vector<Divergence> review(const match::RoomData& room, std::int64_t released);

  /// Returns the right checksum of a recent frame, or an empty one if that is not known.
  std::string right_checksum(std::int64_t frame) const;
  /// Returns the seats that had the last right checksum, if it could be that of a snapshot.
  const std::vector<Seat>& seats_with_snapshots() const { return seats_with_snapshots_; }

 private:
  struct Round {
    std::vector<std::string> votes;  // These go by seat. One that has not come is empty.
    std::int64_t voters = 0;
    std::string right{};
    bool is_reviewed = true;
  };

  Round& round_of(const match::RoomData& room, std::int64_t frame);
  std::vector<Seat> settle(Round& round);

  std::map<std::int64_t, Round> rounds_;
  std::map<Seat, std::int64_t> quiet_until_;  // A seat is not named again before this frame.
  std::vector<Seat> seats_with_snapshots_;
};

}  // namespace parlor::room
