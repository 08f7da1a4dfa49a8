#pragma once

#include "match/room_state.h"
#include "sim/games/digest.h"
#include "sim/schedule.h"

namespace parlor::sim {

/// One match with frame sync, as the disk has it. Whatever a client is told of the match is checked against this, so a
/// frame that a client has seen can never change.
class FrameRecord {
 public:
  FrameRecord(Schedule& schedule, const match::RoomState& start);

  /// Call it for each state that the disk has of the match. It checks the result against the reports.
  void follow(const match::RoomState& state, const match::Input* cause);

  const digest::State& start() const { return states_.front(); }
  std::int64_t last_frame() const { return std::ssize(frames_); }
  bool is_over() const { return is_over_; }

  void check_may_see(Viewer viewer, std::int64_t frame) const;
  void check_frame(Viewer viewer, Node frame) const;
  void check_snapshot(std::int64_t frame, std::string_view bytes) const;

  void note_false_checksum(Seat seat, std::int64_t frame) { false_checksums_[frame] = seat; }
  void check_divergence(std::int64_t frame, const std::vector<Seat>& seats) const;

 private:
  void check_result(const match::RoomState& state) const;

  Schedule& schedule_;
  std::string id_;
  bool is_judged_;
  std::int64_t watch_delay_ = 0;  // This counts frames.
  std::vector<Data> frames_;
  std::vector<digest::State> states_;  // The index is the frame.
  std::map<Seat, Data> reports_;
  std::map<Seat, Millis> reported_at_;            // This is the room's time.
  std::map<std::int64_t, Seat> false_checksums_;  // The key is the frame.
  bool is_over_ = false;
};

}  // namespace parlor::sim
