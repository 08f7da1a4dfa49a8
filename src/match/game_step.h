#pragma once

#include <algorithm>

#include "match/room_state.h"

namespace parlor::match {

/// Gives a game access to its room's state for one call.
class GameStep final : public Step {
 public:
  GameStep(RoomData& data, Effects& effects) : data_(data), effects_(effects) {}

  int seats() const override { return data_.seats; }
  Seat first_seat() const override { return data_.first_seat; }
  Millis now() const override { return data_.time; }
  Random& random() override { return data_.random; }
  std::int64_t tick() const override { return data_.tick; }
  int lag(Seat seat) const override { return data_.chairs.at(seat).steering.lag; }

  bool is_guest(Seat seat) const override {
    const Member* person = data_.person_in(seat);
    return person && person->who.guest;
  }

  void set_timer(TimerId id, Millis delay) override {
    constexpr std::size_t max_timers = 256;
    cancel_timer(id);
    if (data_.alarms.size() == max_timers) throw std::length_error("a match can have at most 256 timers");
    constexpr Millis least_delay = 1;                  // A timer that renews itself must let time pass.
    constexpr Millis longest_delay = Millis{1} << 61;  // This is as good as never, and no sum with it overflows.
    const GameTimer timer{data_.time + std::clamp(delay, least_delay, longest_delay), id};
    data_.alarms.insert(std::ranges::upper_bound(data_.alarms, timer), timer);
  }
  void cancel_timer(TimerId id) override {
    std::erase_if(data_.alarms, [id](const GameTimer& timer) { return timer.id == id; });
  }
  void restart_clock(Seat seat) override {
    if (seat < 0 || seat >= seats()) throw std::out_of_range("there is no such seat");
    if (data_.chairs.empty() || !data_.chairs[seat].awaited_since) return;
    data_.chairs[seat].begin_turn(data_.time);
    effects_.turn_began = true;
  }

  void finish(Result result) override {
    if (!result.scores.empty() && std::ssize(result.scores) != seats()) throw std::length_error("scores go by seat");
    data_.result = std::move(result);
  }
  void unrate() override { data_.rated = false; }
  void emit_data(Audience audience, std::string_view name, Data data) override {
    effects_.events.push_back({audience, std::string(name), std::move(data)});
  }

 private:
  RoomData& data_;
  Effects& effects_;
};

}  // namespace parlor::match
