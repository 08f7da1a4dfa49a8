#include "match/validation.h"

#include <fmt/core.h>

#include <algorithm>
#include <set>

#include "base/overloaded.h"
#include "match/properties.h"
#include "match/result_vote.h"

namespace parlor::match {
namespace {

// No room reaches these limits, and no sum of them overflows.
constexpr Millis latest_time = Millis{1} << 61;
constexpr Millis latest_timer = 3 * latest_time;  // A game may set a timer for "never".
constexpr std::int64_t latest_tick = std::int64_t{1} << 48;
constexpr int largest_count = 1 << 30;

void expect(bool holds, const char* otherwise) {
  if (!holds) throw BadValue(otherwise);
}

void expect_within(std::string_view field, std::int64_t value, std::int64_t least, std::int64_t most) {
  if (value < least || value > most) throw BadValue(fmt::format("{}: expected {} to {}", field, least, most));
}

void expect_time(std::string_view field, Millis time) { expect_within(field, time, 0, latest_time); }

/// Returns which seats the members have.
std::vector<bool> check_members(const RoomData& data, const Info& info) {
  std::set<MemberId> ids;
  std::vector<bool> taken(data.seats);
  for (const Member& member : data.members) {
    expect(ids.insert(member.id).second, "a member is there twice");
    expect(member.seat || !info.is_world(), "a world has a watcher");
    expect(!member.may_lack_result || (member.seat && data.last_match != Data()),
           "a member lacks a result that there is not");
    if (!member.seat) continue;
    expect_within("seat", *member.seat, 0, data.seats - 1);
    expect(!taken[*member.seat], "two members have one seat");
    taken[*member.seat] = true;
  }
  return taken;
}

void check_seat_state(const SeatState& chair, bool has_person) {
  expect_within("bot", chair.bot.value_or(1), 1, max_bot_level);
  expect_within("overruled", chair.overruled, 0, largest_count);
  expect_time("awaited_since", chair.awaited_since.value_or(0));
  expect_time("dropped_at", chair.dropped_at.value_or(0));
  expect_time("turn_began", chair.clock ? chair.clock->turn_began : 0);
  expect(has_person || !chair.autoplay, "an empty seat is on autoplay");
  expect(chair.stay == 0 || has_person || chair.bot, "a stay has no player");
}

/// Checks only the controls that the game will see. A seat's stored control may be from an older version of the rules,
/// and be replaced by the first step.
void check_controls(const Tick& tick, const RoomState& state) {
  const auto check = [&](const Data& control) {
    if (control != Data()) state.rules()->vet_control(control.node());
  };
  if (tick.steps.empty()) return;
  for (const std::vector<ControlChange>& step : tick.steps) {
    for (const ControlChange& change : step) check(change.control);
  }
  std::set<Seat> replaced;
  for (const ControlChange& change : tick.steps.front()) replaced.insert(change.seat);
  const std::vector<SeatState>& chairs = state.data().chairs;
  for (Seat seat = 0; seat < std::ssize(chairs); ++seat) {
    if (!replaced.contains(seat)) check(chairs[seat].steering.control);
  }
}

void check_frame_sync(const FrameSync& frames, int seats) {
  expect(complete_frame_settings(frames.settings, seats) == frames.settings, "its frame settings are not complete");
  expect_within("bytes", frames.bytes, 0, largest_count);
  for (const Seat seat : frames.loading) expect_within("loading", seat, 0, seats - 1);
  for (const Seat seat : frames.leaving) expect_within("leaving", seat, 0, seats - 1);
  for (const auto& [seat, result, made_at] : frames.reports) {
    expect_within("made_at", made_at, 0, latest_tick);
    expect_within("reports", seat, 0, seats - 1);
    expect(!check_reported_result(decode<Result>(result.node()), seats), "a reported result does not fit the room");
  }
}

void check_frame(const InputFrame& frame, const RoomData& data) {
  expect(frame.number == data.tick + 1, "a frame is out of order");
  for (const FrameInput& input : frame.inputs) expect_within("seat", input.seat, 0, data.seats - 1);
  for (const Seat seat : frame.left) expect_within("left", seat, 0, data.seats - 1);
}

}  // namespace

void validate(const RoomData& data, const Info& info) {
  const bool playing = data.phase == Phase::playing;
  expect_within("seats", data.seats, 1, info.is_world() ? max_world_seats : max_seats);
  expect_within("min_seats", data.min_seats, 0, data.seats);
  expect_within("first_seat", data.first_seat, 0, data.seats - 1);
  expect_within("matches", data.matches, 0, largest_count);
  expect_within("tick", data.tick, 0, latest_tick);
  expect_time("time", data.time);
  expect_time("turn_ms", data.policy.turn_ms);
  for (const GameTimer& timer : data.alarms) expect_within("due", timer.due, 0, latest_timer);
  for (const Seat seat : data.quitters) expect_within("quitters", seat, 0, data.seats - 1);
  for (const Seat seat : data.extra().sitting_out) expect_within("sitting_out", seat, 0, data.seats - 1);
  for (const ReplacedPlayer& who : data.extra().replaced) expect_within("replaced", who.seat, 0, data.seats - 1);
  check_properties(data.extra().properties.node());
  expect(data.quitters.empty() || data.match_id || !playing, "a match has quitters, but no players");
  expect(playing || data.members.empty() || !info.is_world(), "a world has players, but does not run");
  expect(playing || data.alarms.empty(), "a timer runs outside a match");
  expect(!playing || info.drop_in || data.match_id, "a match lacks its id");
  expect(!data.match_id || std::ssize(data.players) == data.seats, "a match lacks its players");
  expect(info.frame_sync == static_cast<bool>(data.frames), "only the room or only its game has frame sync");
  if (data.frames) check_frame_sync(*data.frames, data.seats);

  const std::vector<bool> taken = check_members(data, info);
  expect(std::ssize(data.chairs) <= data.seats, "there are more chairs than seats");
  for (std::size_t seat = 0; seat < data.chairs.size(); ++seat) check_seat_state(data.chairs[seat], taken[seat]);
}

void validate(const Input& input, const RoomState& state) {
  expect_time("time", input.time);
  std::visit(Overloaded{
                 [&](const Join& join) {
                   expect(!join.stay || !join.watch, "a watcher has a stay");
                   expect(!join.request.character, "a character has not been loaded");
                 },
                 [&](const SeatGroup& group) {
                   expect(state.data().phase == Phase::waiting && std::ssize(group.players) <= state.free_seats(),
                          "players are gathered in a room that is in use");
                   expect_within("bots", group.bots, group.players.empty() ? 1 : 0, max_seats);
                 },
                 [&](const Tick& tick) { check_controls(tick, state); },
                 [&](const RunFrame& run) { check_frame(decode_frame(run.frame.node()), state.data()); },
                 [](const auto&) {},
             },
             input.action);
}

}  // namespace parlor::match
