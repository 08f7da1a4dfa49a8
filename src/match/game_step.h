#pragma once

#include "match/room_state.h"

namespace parlor::match {

/// Gives a game access to its room's state for one call.
class GameStep final : public Step {
 public:
  /// A player who has just left, and whom the game still sees during this call.
  struct Leaver {
    Seat seat;
    Player who;
  };

  /// `data` is that of `state`.
  GameStep(const RoomState& state, RoomData& data, Effects& effects, const Leaver* leaver)
      : state_(state), data_(data), effects_(effects), leaver_(leaver) {}

  int seats() const override { return data_.seats; }
  std::optional<SeatedPlayer> player(Seat seat) const override;
  Seat first_seat() const override { return data_.first_seat; }
  Millis now() const override { return data_.time; }
  Random& random() override { return data_.random; }
  std::int64_t tick() const override { return data_.tick; }
  std::int64_t frame_seed() const override { return data_.frames ? data_.frames->seed : 0; }
  int lag(Seat seat) const override { return data_.frames ? 0 : data_.chairs.at(seat).steering.lag; }
  bool is_guest(Seat seat) const override;

  void set_timer(TimerId id, Millis delay) override;
  void cancel_timer(TimerId id) override;
  void restart_clock(Seat seat) override;

  void set_encoded_data(Seat seat, Data data) override;
  void set_encoded_property(std::string_view name, Data value) override;

  void finish(Result result) override;
  void unrate() override { data_.rated = false; }
  void emit_data(Audience audience, std::string_view name, Data data) override {
    effects_.events.push_back({audience, std::string(name), std::move(data)});
  }

 private:
  const RoomState& state_;
  RoomData& data_;
  Effects& effects_;
  const Leaver* leaver_;
};

}  // namespace parlor::match
