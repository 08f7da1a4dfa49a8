// What a room's state holds for a game with frame sync. The names of the fields are stored, so they cannot change.
#pragma once

#include "parlor/frames.h"

namespace parlor::match {

/// This is the reason of a match whose seats could not agree on a result.
inline constexpr std::string_view disputed = "disputed";

struct SeatReport {
  Seat seat = 0;
  Data result;
  std::int64_t made_at = 0;  // This is the frame that the room had reached.
};
PARLOR_FIELDS(SeatReport, seat, result, made_at)

/// The frames by which the remaining seats have to report a result.
struct ReportLimit {
  std::int64_t due = 0;     // This one waits for a seat that has dropped.
  std::int64_t latest = 0;  // This one does not.
};
PARLOR_FIELDS(ReportLimit, due, latest)

struct FrameSync {
  FrameSettings settings;
  std::int64_t seed = 0;
  std::vector<Seat> loading{};
  std::vector<Seat> leaving{};        // The next frame tells of these.
  std::vector<SeatReport> reports{};  // After a match, only the reports of its majority are left.
  std::optional<ReportLimit> report_limit{};
  std::int64_t bytes = 0;  // This is the size of the match's frames so far.

  const SeatReport* report_of(Seat seat) const;
  std::int64_t frames_in(Millis time) const { return (time * settings.tick_rate + 999) / 1000; }
  std::int64_t watch_delay() const { return frames_in(settings.watch_delay_ms); }
  /// Returns the last frame that the viewer may see, in a running match that has reached `frame`.
  std::int64_t last_frame_for(Viewer viewer, std::int64_t frame) const;
  void draw_seed(Random& random) { seed = static_cast<std::int64_t>(random.next() >> 11); }
};
PARLOR_FIELDS(FrameSync, settings, seed, loading, leaving, reports, report_limit, bytes)

/// Fills in the defaults. Throws BadValue for a setting that is out of range.
FrameSettings complete_frame_settings(FrameSettings given, int seats);

/// These two convert a frame to and from what is pushed and stored.
Data encode_frame(const InputFrame& frame);
InputFrame decode_frame(Node encoded);

}  // namespace parlor::match
