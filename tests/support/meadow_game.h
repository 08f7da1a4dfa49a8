// The least world: walkers who go where they are told, and earn a coin for each command.
#pragma once

#include "parlor/scene.h"

namespace parlor::test {

struct Earn {
  static constexpr std::string_view name = "earn";
  bool throws = false;
};
PARLOR_FIELDS(Earn, throws)

struct Walker {
  std::string name;
  Vec at{};
  int coins = 0;
};
PARLOR_FIELDS(Walker, name, at, coins)

struct Meadow {
  static constexpr Info info{.name = "meadow", .drop_in = true, .tick_rate = 40, .sight = 800};

  struct Options {};
  struct State {
    std::vector<std::optional<Walker>> walkers;
  };
  struct View {
    int coins = 0;
  };
  struct Control {
    Vec to{};
  };
  struct Entity {
    std::string name;
    Vec at{};
  };
  struct Character {
    Vec at{};
    int coins = 0;
  };
  using Creation = Control;
  using Command = std::variant<Earn>;

  /// Each of its two files holds a number.
  explicit Meadow(const Files& files) : capacity(std::stoi(files.at(0).text)), wage(std::stoi(files.at(1).text)) {}
  static Files files(int capacity, int wage) {
    return {{"capacity", std::to_string(capacity)}, {"wage", std::to_string(wage)}};
  }

  int seats(const Options&) const { return capacity; }
  static State setup(const Options&, Step& step) { return {std::vector<std::optional<Walker>>(step.seats())}; }

  static Character create(const Creation& creation) { return {creation.to}; }
  static void enter(State& state, Seat seat, const std::string& name, const Character& character, Step&) {
    state.walkers[seat] = {name, character.at, character.coins};
  }
  static Character character(const State& state, Seat seat) {
    return {state.walkers[seat]->at, state.walkers[seat]->coins};
  }
  static void on_seat(State& state, Seat seat, SeatChange change, Step&) {
    if (change == SeatChange::left) state.walkers[seat].reset();
  }

  static void steer(State& state, Seat seat, const Control& control, Step&) {
    if (!state.walkers[seat]) throw std::logic_error("a control for an empty seat");
    state.walkers[seat]->at = control.to;
  }
  static void tick(State&, Step&) {}
  static Verdict check(const State&, Seat, const Command&) { return {}; }
  void apply(State& state, Seat seat, const Command& command, Step&) const {
    state.walkers[seat]->coins += wage;
    if (std::get<Earn>(command).throws) throw std::logic_error("as asked");
  }

  static View view(const State& state, Viewer viewer) { return {state.walkers[viewer.value()]->coins}; }
  static void show(const State& state, Scene<Entity>& scene) {
    for (Seat seat = 0; seat < std::ssize(state.walkers); ++seat) {
      const std::optional<Walker>& walker = state.walkers[seat];
      if (!walker) continue;
      scene.show(seat, walker->at, {walker->name, walker->at});
      scene.look(seat, walker->at);
    }
  }

  int capacity;
  int wage;
};
PARLOR_FIELDS(Meadow::State, walkers)
PARLOR_FIELDS(Meadow::View, coins)
PARLOR_FIELDS(Meadow::Control, to)
PARLOR_FIELDS(Meadow::Entity, name, at)
PARLOR_FIELDS(Meadow::Character, at, coins)

}  // namespace parlor::test
