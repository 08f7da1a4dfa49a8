#include "room/pacing/turn_pacer.h"

#include "protocol/refusals.h"

namespace parlor::room {

TurnPacer::TurnPacer(RoomCore& room) : Pacer(room) {
  if (waits_after_restart()) clock_.pause(room.now());
}

bool TurnPacer::waits_after_restart() const {
  return room_.data().phase == match::Phase::playing && room_.absences.restart_wait(room_.now());
}

void TurnPacer::update() {
  if (waits_after_restart()) {
    clock_.pause(room_.now());
  } else {
    clock_.resume(room_.now());
  }
  send_time_if_drifted();
}

std::optional<match::Action> TurnPacer::overdue_action() {
  const match::RoomData& data = room_.data();
  if (data.chairs.empty()) return std::nullopt;
  if (!turns_)
    turns_ = std::make_unique<Turns>(Turns{Bots(room_.context.bots, room_.client, [this] { room_.wake(); })});
  if (std::optional<match::Action> action = turns_->bots.next_action(room_.state, room_time())) return action;

  for (Seat seat = 0; seat < std::ssize(data.chairs); ++seat) {
    const std::optional<Millis> deadline = data.deadline_of(data.chairs[seat]);
    if (deadline && *deadline <= room_time()) return clock_out_or_ping(seat, *deadline);
  }
  return std::nullopt;
}

/// Nobody may lose on time because their node has died, so that node has to answer first. The room takes no input
/// meanwhile, since its time could not go back past one.
std::optional<match::Action> TurnPacer::clock_out_or_ping(Seat seat, Millis deadline) {
  const match::Member* person = room_.data().person_in(seat);
  if (!person || !person->online) return match::ClockOut{seat};

  const SessionAddress address = room_.addresses.of(person->id);
  const bool is_remote = address.node != 0 && address.node != room_.context.messenger.here().node;
  const bool has_answered = turns_->ping.node == address.node && turns_->ping.room_time >= deadline;
  if (!is_remote || has_answered) return match::ClockOut{seat};

  turns_->ping = {address.node, room_time(), true};
  room_.context.owner.ping(room_.data().room, address);
  return std::nullopt;
}

std::optional<Millis> TurnPacer::next_due() const {
  const match::RoomData& data = room_.data();
  std::optional<Millis> due = turns_ ? turns_->bots.next_due(room_.state) : std::nullopt;
  if (!data.alarms.empty()) due = match::sooner(due, data.alarms.front().due);
  for (const match::SeatState& seat : data.chairs) due = match::sooner(due, data.deadline_of(seat));
  return match::sooner(due ? clock_.when(*due) : std::nullopt, room_.absences.restart_wait(room_.now()));
}

/// Nobody can move while an input is being stored. A new turn gets all of that wait back, since its player is only now
/// told. Other clocks get back only a long wait, or else a stream of inputs could stop them.
void TurnPacer::before_release(const journal::HeldReply& reply) {
  constexpr Millis long_wait_ms = 100;
  const match::RoomData& data = room_.data();
  if (data.phase != match::Phase::playing) return;
  const Millis bearable = data.policy.turn_ms > 0 ? std::min(long_wait_ms, data.policy.turn_ms / 10) : long_wait_ms;
  clock_.set(std::min(room_time(), data.time + (reply.starts_turn ? 0 : bearable)), room_.now());
  send_time_if_drifted();
}

Verdict TurnPacer::take_control(MemberId member, Control /*control*/) {
  return room_.data().find(member) ? Refusal{"no_controls", "this game has no ticks"} : not_in_room();
}

/// No clock may run out on a player who cannot move.
void TurnPacer::on_write_failed() {
  clock_.set(room_.data().time, room_.now());
  for (const match::Member& member : room_.data().members) send_time(member.id);
}

void TurnPacer::on_rules_changed() {
  if (turns_) turns_->bots.forget();
}

/// A node is found to be gone only some time after its players have lost their links, so they get that time back.
void TurnPacer::on_node_lost(const match::Member& member) {
  if (member.seat && member.online) clock_.set(room_.data().time, room_.now());
}

void TurnPacer::send_time(MemberId member) const {
  if (room_.data().policy.turn_ms == 0) return;
  const Data time = encode(room_time());
  room_.notify(member, make_notice(Topic::time, time));
  if (clock_.is_paused()) room_.notify(member, make_notice(Topic::paused, time));
}

void TurnPacer::send_time_if_drifted() {
  if (!clock_.take_drift()) return;
  for (const match::Member& member : room_.data().members) send_time(member.id);
}

}  // namespace parlor::room
