// The routes of frame sync. They check all that can be checked without the room.
#include "journal/frame_pages.h"
#include "protocol/game_data.h"
#include "services/registry.h"
#include "store/tables/matches.h"

namespace parlor::services::frames {
namespace {

struct InputAt {
  static constexpr bool packed = true;
  std::int64_t frame = 0;
  Data data;
};
PARLOR_FIELDS(InputAt, frame, data)

struct FrameChecksum {
  static constexpr bool packed = true;
  std::int64_t frame = 0;
  Data checksum;
};
PARLOR_FIELDS(FrameChecksum, frame, checksum)

/// A Result, of which a client may leave out more.
struct ReportedResult {
  std::optional<std::vector<Seat>> winners;
  std::optional<std::string> reason;
  std::optional<std::vector<std::int64_t>> scores;
  std::optional<std::vector<int>> ranks;
};
PARLOR_FIELDS(ReportedResult, winners, reason, scores, ranks)

struct ReportArgs {
  std::int64_t frame = 0;
  ReportedResult result;
};
PARLOR_FIELDS(ReportArgs, frame, result)

struct MatchFramesArgs {
  std::string match;
  std::optional<std::int64_t> from;
};
PARLOR_FIELDS(MatchFramesArgs, match, from)

struct MatchFramePage : journal::FrameMatchStart, journal::FramePage {};
BOOST_DESCRIBE_STRUCT(MatchFramePage, (journal::FrameMatchStart, journal::FramePage), ())

bool is_bytes(const Data& value, std::size_t most) {
  return value.node().kind() == Kind::bytes && !value.node().bytes().empty() && value.node().bytes().size() <= most;
}

void push_refusal(const Request& request, const Refusal& refusal) {
  request.session.notify(make_notice(Topic::error, encode(refusal)));
}

void notify_room(const Request& request, room::FrameNotify notify) {
  const session::Session& session = request.session;
  if (!session.room()) return push_refusal(request, not_in_room());
  request.context.loop.note_unhurried_input();
  request.context.rooms.send(room::messages::NotifyFrames{*session.room(), session.id(), std::move(notify)});
}

void call_room(const Request& request, room::FrameCall call) {
  if (!request.session.room()) return request.refuse(not_in_room());
  const std::string room = *request.session.room();
  request.session.ask_room(room, [request, room, call = std::move(call)] {
    request.context.rooms.send(room::messages::CallFrames{room, request.session.address(), call});
  });
}

void input_at(const Request& request, InputAt input) {
  if (input.data.size() > room::max_frame_input_bytes || nests_deeper_than(input.data.node(), max_passed_on_nesting))
    return push_refusal(request, bad_argument("an input has at most 1 KiB, and 32 levels"));
  request.session.charge({.stored_bytes = std::ssize(input.data.encoded())});
  notify_room(request, room::TimedInput{input.frame, std::move(input.data)});
}

void input(const Request& request, Data data) { input_at(request, {0, std::move(data)}); }

void checksum(const Request& request, FrameChecksum given) {
  if (!is_bytes(given.checksum, room::max_checksum_bytes))
    return push_refusal(request, bad_argument("a checksum is 1 to 32 bytes"));
  notify_room(request, room::SeatChecksum{given.frame, std::move(given.checksum)});
}

void report(Call<NoResult> call, const ReportArgs& args) {
  if (!call.session.room()) return call.refuse(not_in_room());
  const auto& [winners, reason, scores, ranks] = args.result;
  const Result result{winners.value_or(std::vector<Seat>()), reason.value_or(""),
                      scores.value_or(std::vector<std::int64_t>()), ranks};
  call.send_to_room(*call.session.room(), match::ReportResult{args.frame, result});
}

void room_frames(Call<journal::FramePage> call, const room::FramesArgs& args) { call_room(call, args); }

void snapshot(Call<room::SnapshotPiece> call, const room::SnapshotArgs& args) {
  if (const std::int64_t offset = args.offset.value_or(0);
      offset < 0 || std::cmp_greater(offset, room::max_snapshot_bytes))
    return call.refuse(bad_argument("offset: expected 0 to 1048576"));
  call_room(call, args);
}

void put_snapshot(Call<NoResult> call, const room::PutSnapshotArgs& args) {
  if (args.size < 1 || std::cmp_greater(args.size, room::max_snapshot_bytes))
    return call.refuse(bad_argument("size: expected 1 to 1048576"));
  if (!is_bytes(args.data, room::max_snapshot_piece_bytes))
    return call.refuse(bad_argument("data: expected 1 to 32768 bytes"));
  call.session.charge({.stored_bytes = std::ssize(args.data.encoded())});
  call_room(call, args);
}

/// Anyone may call this, so it gives nothing of a match that is still running.
void match_frames(Call<MatchFramePage> call, const MatchFramesArgs& args) {
  call.query([args](store::Sql& sql) -> OrRefusal<MatchFramePage> {
    if (!store::find_match(sql, args.match)) return Refusal{"no_such_match", "no finished match has that id"};
    const std::optional<journal::FrameMatchStart> start = journal::read_match_start(sql, args.match);
    if (!start) return no_frames();
    const std::int64_t first = std::max<std::int64_t>(args.from.value_or(1), 1);
    return MatchFramePage{*start, journal::read_frame_page(sql, args.match, first)};
  });
}

}  // namespace

void install(Registry& registry) {
  registry.add_notify("room.input", input);
  registry.add_notify("room.input_at", input_at);
  registry.add_notify("room.checksum", checksum);

  registry.add_route("room.report", report, Who::anyone);
  registry.add_route("room.frames", room_frames, Who::anyone);
  registry.add_route("room.snapshot", snapshot, Who::anyone);
  registry.add_route("room.put_snapshot", put_snapshot, Who::anyone);
  registry.add_route("match.frames", match_frames, Who::anyone);
}

}  // namespace parlor::services::frames
