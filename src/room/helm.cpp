#include "room/helm.h"

#include <algorithm>

namespace parlor::room {
namespace {

constexpr Millis max_waiting_ms = 250;
constexpr Millis thought_interval_ms = 100;
constexpr std::size_t max_control_bytes = 256;

/// `next`, with every button down that is down in `skipped`. Both have the game's fields, in the game's order.
Data with_taps(const Data& skipped, const Data& next) {
  const Data down = encode(true);
  Cursor earlier = skipped.node().entries();
  Cursor later = next.node().entries();
  std::string merged;
  Writer out(merged);
  for (out.map(later.left() / 2); later;) {
    const Node value = later.next();
    out.value(earlier.next() == down.node() ? down.node() : value);
  }
  return Data(std::move(merged));
}

Data vetted(const Table& table, const Data& control) {
  Data fields = table.rules()->vet_control(control.node());
  if (fields.size() > max_control_bytes) throw BadValue("a control is at most 256 bytes");
  return fields;
}

}  // namespace

void Helm::add(const Table& table, Seat seat, Control control) {
  control.fields = vetted(table, control.fields);
  Lane& lane = lanes_[seat];
  if (control.seq <= lane.last_seq) return;
  lane.last_seq = control.seq;
  lane.waiting.push_back(std::move(control));
  if (std::ssize(lane.waiting) <= max_waiting_ms * table.info().tick_rate / 1000 + 1) return;
  lane.waiting[1].fields = with_taps(lane.waiting[0].fields, lane.waiting[1].fields);
  lane.waiting.erase(lane.waiting.begin());
}

void Helm::reset(Seat seat) {
  lanes_[seat] = {};
  acks_[seat] = {};
}

std::vector<Steer> Helm::take(const Table& table) {
  const TableState& state = table.state();
  std::vector<Steer> changes;
  for (Seat seat = 0; seat < state.seats; ++seat) {
    const std::optional<Millis> from = bot_plays_from(table, seat, bots_.settings);
    Steering next = take_from_player(table, seat);
    if (from && *from <= state.time) next = take_from_bot(table, seat);
    if (next != state.chairs[seat].steering) changes.push_back({seat, std::move(next.control), next.lag});
  }
  return changes;
}

Steering Helm::take_from_player(const Table& table, Seat seat) {
  std::vector<Control>& waiting = lanes_[seat].waiting;
  if (waiting.empty()) return {.lag = table.state().chairs[seat].steering.lag};
  Control control = std::move(waiting.front());
  waiting.erase(waiting.begin());
  acks_[seat] = {control.seq, static_cast<int>(waiting.size())};
  const std::int64_t tick = table.state().tick + 1;
  const std::int64_t seen = std::clamp(control.seen, tick - table.info().max_lag, tick);
  return {std::move(control.fields), static_cast<int>(tick - seen)};
}

/// A bot's last choice holds until its next.
Steering Helm::take_from_bot(const Table& table, Seat seat) {
  Lane& lane = lanes_[seat];
  if (lane.thought && lane.thought->decision) {
    const auto [choice, failure] = *std::exchange(lane.thought, nullptr)->decision;
    if (failure) throw std::runtime_error("its bot: " + *failure);
    lane.bots_choice = vetted(table, choice);
  }
  if (!lane.thought && table.state().time >= lane.next_thought_at) {
    lane.thought = Thought::begin(bots_, client_, table, seat, [] {});
    lane.next_thought_at = table.state().time + thought_interval_ms;
  }
  return {lane.bots_choice};
}

}  // namespace parlor::room
