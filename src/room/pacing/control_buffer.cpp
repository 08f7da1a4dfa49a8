#include "room/pacing/control_buffer.h"

#include <algorithm>

namespace parlor::room {
namespace {

constexpr Millis max_waiting_ms = 250;
constexpr Millis bot_interval_ms = 100;
constexpr std::size_t max_control_bytes = 256;

/// Returns `next`, with every button down that is down in `skipped`. Both have the game's fields, in the game's order.
Data with_taps(const Data& skipped, const Data& next) {
  const Data down = encode(true);
  Cursor earlier = skipped.node().entries();
  Cursor later = next.node().entries();
  std::string merged;
  Writer out(merged);
  out.map(later.left() / 2);
  while (later) {
    const Node value = later.next();
    out.value(earlier.next() == down.node() ? down.node() : value);
  }
  return Data(std::move(merged));
}

Data checked_control(const match::RoomState& state, const Data& control) {
  Data fields = state.rules()->vet_control(control.node());
  if (fields.size() > max_control_bytes) throw BadValue("a control is at most 256 bytes");
  return fields;
}

}  // namespace

void ControlBuffer::add(const match::RoomState& state, Seat seat, Control control) {
  SeatControls& controls = seats_[seat];
  if (control.fields != controls.last_sent) {
    controls.last_checked = checked_control(state, control.fields);
    controls.last_sent.reset();
    if (control.fields.size() <= max_control_bytes) controls.last_sent = std::move(control.fields);
  }
  if (control.seq <= controls.last_seq) return;
  controls.last_seq = control.seq;
  controls.waiting.push_back({control.seq, control.seen, controls.last_checked});
  if (std::ssize(controls.waiting) <= max_waiting_ms * state.info().tick_rate / 1000 + 1) return;
  controls.waiting[1].fields = with_taps(controls.waiting[0].fields, controls.waiting[1].fields);
  controls.waiting.erase(controls.waiting.begin());
}

void ControlBuffer::reset(Seat seat) {
  seats_[seat] = {};
  acks_[seat] = {};
}

std::vector<match::ControlChange> ControlBuffer::take(const match::RoomState& state) {
  const match::RoomData& data = state.data();
  std::vector<match::ControlChange> changes;
  for (Seat seat = 0; seat < data.seats; ++seat) {
    const std::optional<Millis> from = bot_plays_from(state, seat, bots_.settings);
    match::SeatControl next = take_from_player(state, seat);
    if (from && *from <= data.time) next = take_from_bot(state, seat);
    if (next != data.chairs[seat].steering) changes.push_back({seat, std::move(next.control), next.lag});
  }
  return changes;
}

match::SeatControl ControlBuffer::take_from_player(const match::RoomState& state, Seat seat) {
  std::vector<Control>& waiting = seats_[seat].waiting;
  if (waiting.empty()) return {.lag = state.data().chairs[seat].steering.lag};
  Control control = std::move(waiting.front());
  waiting.erase(waiting.begin());
  acks_[seat] = {control.seq, static_cast<int>(waiting.size())};
  const std::int64_t tick = state.data().tick + 1;
  const std::int64_t seen = std::clamp(control.seen, tick - state.info().max_lag, tick);
  return {std::move(control.fields), static_cast<int>(tick - seen)};
}

/// A bot's last choice holds until its next.
match::SeatControl ControlBuffer::take_from_bot(const match::RoomState& state, Seat seat) {
  SeatControls& controls = seats_[seat];
  if (controls.job && controls.job->decision) {
    const auto [choice, failure] = *std::exchange(controls.job, nullptr)->decision;
    if (failure) throw std::runtime_error("its bot: " + *failure);
    controls.bots_choice = checked_control(state, choice);
  }
  if (!controls.job && state.data().time >= controls.next_job_at) {
    controls.job = BotJob::begin(bots_, client_, state, seat, [] {});
    controls.next_job_at = state.data().time + bot_interval_ms;
  }
  return {controls.bots_choice};
}

}  // namespace parlor::room
