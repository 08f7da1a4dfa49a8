// What a member asks of a room with frame sync, apart from the inputs that change the room's state.
#pragma once

#include "parlor/game.h"

namespace parlor::room {

inline constexpr std::size_t max_frame_input_bytes = 1 << 10;
inline constexpr std::size_t max_checksum_bytes = 32;
inline constexpr std::size_t max_snapshot_bytes = 1 << 20;
inline constexpr std::size_t max_snapshot_piece_bytes = 32 << 10;

struct TimedInput {
  static constexpr std::string_view name = "input";
  std::int64_t frame = 0;  // It goes into no earlier frame than this.
  Data data;
};
PARLOR_FIELDS(TimedInput, frame, data)

struct SeatChecksum {
  static constexpr std::string_view name = "checksum";
  std::int64_t frame = 0;
  Data checksum;  // These are bytes.
};
PARLOR_FIELDS(SeatChecksum, frame, checksum)

using FrameNotify = std::variant<TimedInput, SeatChecksum>;

struct FramesArgs {
  static constexpr std::string_view name = "frames";
  std::optional<std::int64_t> from;
};
PARLOR_FIELDS(FramesArgs, from)

struct SnapshotArgs {
  static constexpr std::string_view name = "snapshot";
  std::optional<std::int64_t> frame;
  std::optional<std::int64_t> offset;
};
PARLOR_FIELDS(SnapshotArgs, frame, offset)

struct PutSnapshotArgs {
  static constexpr std::string_view name = "put_snapshot";
  std::int64_t frame = 0;
  std::int64_t size = 0;
  std::int64_t offset = 0;
  Data data;  // These are bytes.
};
PARLOR_FIELDS(PutSnapshotArgs, frame, size, offset, data)

using FrameCall = std::variant<FramesArgs, SnapshotArgs, PutSnapshotArgs>;

struct SnapshotPiece {
  std::int64_t frame = 0;
  std::int64_t size = 0;
  // These two are bytes.
  Data checksum;
  Data data;
};
PARLOR_FIELDS(SnapshotPiece, frame, size, checksum, data)

}  // namespace parlor::room
