#include "match/frame_sync.h"

#include <fmt/core.h>

namespace parlor::match {

const SeatReport* FrameSync::report_of(Seat seat) const {
  const auto report = std::ranges::find(reports, seat, &SeatReport::seat);
  return report == reports.end() ? nullptr : &*report;
}

std::int64_t FrameSync::last_frame_for(Viewer viewer, std::int64_t frame) const {
  return viewer ? frame : std::max<std::int64_t>(frame - watch_delay(), 0);
}

FrameSettings complete_frame_settings(FrameSettings given, int seats) {
  const auto expect_range = [](std::string_view name, std::int64_t value, std::int64_t least, std::int64_t most) {
    if (value < least || value > most) throw BadValue(fmt::format("{}: expected {} to {}", name, least, most));
  };
  expect_range("tick_rate", given.tick_rate, 1, 120);
  expect_range("teams", given.teams, 0, seats);
  expect_range("checksum_interval", given.checksum_interval, 0, 100'000);
  expect_range("snapshot_interval", given.snapshot_interval, 0, 100'000);
  expect_range("watch_delay_ms", given.watch_delay_ms, 0, 600'000);

  if (given.checksum_interval == 0) given.checksum_interval = given.tick_rate;
  if (given.snapshot_interval == 0) given.snapshot_interval = 30 * given.tick_rate;
  // The snapshots that delayed watchers have yet to reach are all kept, so there must not be many.
  constexpr int most_snapshots_in_delay = 8;
  const auto least_for_delay = static_cast<int>(FrameSync{given}.watch_delay() / most_snapshots_in_delay);
  given.snapshot_interval = std::max({given.snapshot_interval, given.tick_rate, least_for_delay});
  return given;
}

Data encode_frame(const InputFrame& frame) {
  std::string& encoded = detail::scratch_buffer();
  Writer out(encoded);
  out.list(frame.left.empty() ? 2 : 3).integer(frame.number);
  detail::write(out, frame.inputs);
  if (!frame.left.empty()) detail::write(out, frame.left);
  return Data(Node(encoded));
}

InputFrame decode_frame(Node encoded) {
  Cursor items = encoded.items();
  InputFrame frame{items.next().integer()};
  frame.inputs = decode<std::vector<FrameInput>>(items.next());
  if (items) frame.left = decode<std::vector<Seat>>(items.next());
  return frame;
}

}  // namespace parlor::match
