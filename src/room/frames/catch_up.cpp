#include "room/frames/catch_up.h"

#include "journal/frame_pages.h"
#include "store/tables/frames.h"

namespace parlor::room {
namespace {

Data as_bytes(std::string_view bytes) {
  std::string encoded;
  Writer(encoded).bytes(bytes);
  return Data(std::move(encoded));
}

void answer_with_read(RoomContext& context, const SessionAddress& to, std::function<Outcome(store::Sql&)> read) {
  using Measured = std::pair<Outcome, net::Cost>;
  const auto measure = [&loop = context.loop, read = std::move(read)](store::Sql& sql) {
    Measured result;
    result.second = store::measure(loop, sql, [&] { result.first = read(sql); });
    return result;
  };
  context.db.run(store::Lane::read, measure, [&context, to](std::optional<Measured> result) {
    if (!result) return context.sender.answer(to, Outcome::refusal(store::unavailable()));
    context.costs.add(to, result->second);
    context.sender.answer(to, std::move(result->first));
  });
}

}  // namespace

void send_frames(RoomContext& context, const SessionAddress& to, ReadableFrames readable, const FramesArgs& args) {
  const std::int64_t first = std::max<std::int64_t>(args.from.value_or(1), 1);
  answer_with_read(context, to, [readable = std::move(readable), first](store::Sql& sql) {
    return Outcome::of(journal::read_frame_page(sql, readable.match, first, readable.last));
  });
}

void send_snapshot(RoomContext& context, const SessionAddress& to, ReadableFrames readable, const SnapshotArgs& args) {
  answer_with_read(context, to, [readable = std::move(readable), args](store::Sql& sql) {
    const std::int64_t last = std::min(args.frame.value_or(readable.last), readable.last);
    const store::StoredSnapshotPiece piece = store::load_snapshot_piece(
        sql, readable.match, args.frame.value_or(1), last, args.offset.value_or(0), max_snapshot_piece_bytes);
    return Outcome::of(SnapshotPiece{piece.frame, piece.size, as_bytes(piece.checksum), as_bytes(piece.bytes)});
  });
}

}  // namespace parlor::room
