#include "store/tables/frames.h"

namespace parlor::store {
namespace {

const Table frames_table{"parlor_frames", {"match_id", "frame"}, {"data"}};
const Table frame_snapshots_table{"parlor_frame_snapshots", {"match_id", "frame"}, {"checksum", "data"}};

}  // namespace

void put_frame(Sql& sql, const StoredFrame& frame) {
  sql.upsert(frames_table, {frame.match, frame.number, Blob{frame.sealed}});
}

std::vector<std::string> load_match_frames(Sql& sql, std::string_view match, std::int64_t first, std::int64_t last) {
  std::vector<std::string> frames;
  sql.each("SELECT frame, data FROM parlor_frames WHERE match_id = ? AND frame BETWEEN ? AND ? ORDER BY frame",
           {match, first, last}, [&](const Row& row) {
             if (row.integer(0) == first + std::ssize(frames)) frames.push_back(row.text(1));
           });
  return frames;
}

void delete_match_frames(Sql& sql, std::string_view match) {
  delete_frame_snapshots(sql, match);
  sql.run_on(frames_table, "DELETE FROM parlor_frames WHERE match_id = ?", {match});
}

std::int64_t delete_first_frames(Sql& sql, std::string_view match, std::int64_t limit) {
  const std::optional<std::int64_t> first =
      sql.number("SELECT frame FROM parlor_frames WHERE match_id = ? ORDER BY frame LIMIT 1", {match});
  return first ? sql.run("DELETE FROM parlor_frames WHERE match_id = ? AND frame < ?", {match, *first + limit}) : 0;
}

void put_frame_snapshot(Sql& sql, std::string_view match, std::int64_t frame, std::string_view checksum,
                        std::string_view bytes) {
  sql.upsert(frame_snapshots_table, {match, frame, Blob{checksum}, Blob{bytes}});
}

StoredSnapshotPiece load_snapshot_piece(Sql& sql, std::string_view match, std::int64_t first, std::int64_t last,
                                        std::int64_t offset, std::int64_t length) {
  StoredSnapshotPiece piece;
  sql.each(
      "SELECT frame, LENGTH(data), checksum, SUBSTR(data, ?, ?) FROM parlor_frame_snapshots "
      "WHERE match_id = ? AND frame BETWEEN ? AND ? ORDER BY frame DESC LIMIT 1",
      {offset + 1, length, match, first, last},
      [&](const Row& row) { piece = {row.integer(0), row.integer(1), row.text(2), row.text(3)}; });
  return piece;
}

void delete_frame_snapshots(Sql& sql, std::string_view match, std::int64_t before) {
  sql.run_on(frame_snapshots_table, "DELETE FROM parlor_frame_snapshots WHERE match_id = ? AND frame < ?",
             {match, before});
}

}  // namespace parlor::store
