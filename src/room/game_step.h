#pragma once

#include <algorithm>

#include "room/table.h"

namespace parlor::room {

/// A game's hold on its table, for one call.
class GameStep final : public Step {
 public:
  GameStep(TableState& state, Effects& effects) : state_(state), effects_(effects) {}

  int seats() const override { return state_.seats; }
  Seat first_seat() const override { return state_.first_seat; }
  Millis now() const override { return state_.time; }
  Random& random() override { return state_.random; }
  std::int64_t tick() const override { return state_.tick; }
  int lag(Seat seat) const override { return state_.chairs.at(seat).steering.lag; }

  bool is_guest(Seat seat) const override {
    const Member* person = state_.person_in(seat);
    return person && person->who.guest;
  }

  void set_timer(TimerId id, Millis delay) override {
    constexpr std::size_t max_alarms = 256;
    cancel_timer(id);
    if (state_.alarms.size() == max_alarms) throw std::length_error("a match can have at most 256 timers");
    constexpr Millis least_delay = 1;                  // a timer that renews itself must let time pass
    constexpr Millis longest_delay = Millis{1} << 61;  // as good as never, and no sum with it overflows
    const Alarm alarm{state_.time + std::clamp(delay, least_delay, longest_delay), id};
    state_.alarms.insert(std::ranges::upper_bound(state_.alarms, alarm), alarm);
  }
  void cancel_timer(TimerId id) override {
    std::erase_if(state_.alarms, [id](const Alarm& alarm) { return alarm.id == id; });
  }
  void restart_clock(Seat seat) override {
    if (seat < 0 || seat >= seats()) throw std::out_of_range("there is no such seat");
    if (state_.chairs.empty() || !state_.chairs[seat].awaited_since) return;
    state_.chairs[seat].begin_turn(state_.time);
    effects_.turn_began = true;
  }

  void finish(Result result) override {
    if (!result.scores.empty() && std::ssize(result.scores) != seats()) throw std::length_error("scores go by seat");
    state_.result = std::move(result);
  }
  void unrate() override { state_.rated = false; }
  void emit_data(Audience audience, std::string_view name, Data data) override {
    effects_.events.push_back({audience, std::string(name), std::move(data)});
  }

 private:
  TableState& state_;
  Effects& effects_;
};

}  // namespace parlor::room
