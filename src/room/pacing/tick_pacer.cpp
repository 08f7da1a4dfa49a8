#include "room/pacing/tick_pacer.h"

#include "protocol/refusals.h"

namespace parlor::room {

TickPacer::TickPacer(RoomCore& room)
    : Pacer(room),
      ticks_(room.context.tick_lag, room.now() + room.context.settings.restart_wait_ms, room.context.tick_rooms_made++),
      controls_(room.context.bots, room.client, room.data().seats) {}

Millis TickPacer::room_time() const { return room_.state.in_tick_time() ? room_.data().time : Pacer::room_time(); }

/// The game's timers fire between ticks, so they need no time of their own.
std::optional<Millis> TickPacer::next_due() const {
  return ticks_.due(room_.state, room_.writes.stored_time(room_.state));
}

std::optional<match::Action> TickPacer::next_action() {
  const std::optional<Millis> due = next_due();
  if (!due || *due > room_.now()) return std::nullopt;
  if (!ticks_.running()) return match::Resume{};
  ticks_.count_tick(room_.state, room_.now());
  match::Tick tick;
  tick.steps.push_back(controls_.take(room_.state));
  return tick;
}

Verdict TickPacer::check(const journal::Caller& caller, const match::Input& input) const {
  return !caller.may_start_ticks && leads_to_ticks(input) ? too_many_matches() : Verdict();
}

bool TickPacer::leads_to_ticks(const match::Input& input) const {
  const Info& info = room_.state.info();
  if (info.is_world()) return false;  // Its ticks are shared by many, and one more player adds little.
  if (const auto* set = std::get_if<match::SetReady>(&input.action)) return set->ready;
  if (std::holds_alternative<match::StartMatch>(input.action)) return true;
  const auto* join = std::get_if<match::Join>(&input.action);
  return join && room_.state.info().takes_late_joins() && !join->watch && !room_.data().find_player(join->who.player);
}

Pacer::Release TickPacer::release_of(const match::Action& action) const {
  if (!ticks_.running() || !room_.state.ticking()) return Release::when_stored;
  return std::holds_alternative<match::Tick>(action) ? Release::at_once : Release::views_first;
}

void TickPacer::on_applied(const match::Effects& effects, Release release) {
  if (effects.departure || !effects.arrivals.empty()) seats_.clear();
  if (release == Release::when_stored) return ticks_.stop();

  if (effects.departure && effects.departure->vacated) controls_.reset(*effects.departure->vacated);
  for (const MemberId newcomer : effects.arrivals) on_refresh(*room_.data().find(newcomer));
}

void TickPacer::after_release(const journal::HeldReply& reply) {
  if (!reply.starts_play || !room_.state.ticking()) return;
  reset_controls();
  ticks_.start(room_.state, room_.now());
}

void TickPacer::after_tick() {
  if (ticks_.ends_run(room_.state)) room_.writes.end_tick_run(room_.state);
}

Verdict TickPacer::take_control(MemberId member, Control control) {
  if (seats_.empty()) {
    for (const match::Member& present : room_.data().members) seats_.emplace(present.id, present.seat);
  }
  const auto sender = seats_.find(member);
  if (sender == seats_.end()) return not_in_room();
  if (!sender->second) return not_seated();
  if (Verdict refusal = room_.failures.check(member, room_.now())) return refusal;
  if (!ticks_.running()) return {};  // Controls that were on their way when the ticks stopped are nobody's mistake.
  try {
    controls_.add(room_.state, *sender->second, std::move(control));
    return {};
  } catch (const BadValue& error) {
    return bad_argument(error.what());
  }
}

void TickPacer::on_write_failed() {
  ticks_.stop();
  clock_.set(room_.data().time, room_.now());
}

bool TickPacer::on_undone() {
  seats_.clear();
  return true;
}

void TickPacer::on_refresh(const match::Member& member) {
  if (member.seat) controls_.reset(*member.seat);
}

void TickPacer::reset_controls() {
  for (Seat seat = 0; seat < room_.data().seats; ++seat) controls_.reset(seat);
}

}  // namespace parlor::room
