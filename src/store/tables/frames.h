// The frames and snapshots of matches with frame sync. Both go by the match's id.
#pragma once

#include "store/sql.h"

namespace parlor::store {

struct StoredFrame {
  std::string match;
  std::int64_t number = 0;  // Number 0 is no frame, but holds what the match starts from.
  std::string sealed;
};

struct StoredSnapshotPiece {
  std::int64_t frame = 0;
  std::int64_t size = 0;  // This is the size of the whole snapshot.
  std::string checksum{};
  std::string bytes{};
};

void put_frame(Sql& sql, const StoredFrame& frame);
/// Returns the sealed frames from `first` to `last`, or as many of them as are there without a gap.
std::vector<std::string> load_match_frames(Sql& sql, std::string_view match, std::int64_t first, std::int64_t last);
/// Deletes a match's frames and snapshots.
void delete_match_frames(Sql& sql, std::string_view match);
/// Deletes up to so many of a match's frames, and returns their number.
std::int64_t delete_first_frames(Sql& sql, std::string_view match, std::int64_t limit);

void put_frame_snapshot(Sql& sql, std::string_view match, std::int64_t frame, std::string_view checksum,
                        std::string_view bytes);
/// Reads from the newest snapshot of the frames from `first` to `last`. The piece's frame is 0 if there is none.
StoredSnapshotPiece load_snapshot_piece(Sql& sql, std::string_view match, std::int64_t first, std::int64_t last,
                                        std::int64_t offset, std::int64_t length);
void delete_frame_snapshots(Sql& sql, std::string_view match, std::int64_t before = INT64_MAX);

}  // namespace parlor::store
