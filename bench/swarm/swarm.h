// Eight players watch 200 units, all of which move on every tick. It is written as an author would, with no tricks.
#pragma once

#include <parlor/game.h>

#include <algorithm>

namespace swarm {

struct Unit {
  int x = 0;
  int y = 0;
  int hp = 0;
  int dx = 0;
  int dy = 0;
};
PARLOR_FIELDS(Unit, x, y, hp, dx, dy)

struct ShownUnit {
  int x = 0;
  int y = 0;
  int hp = 0;
};
PARLOR_FIELDS(ShownUnit, x, y, hp)

struct Swarm {
  static constexpr parlor::Info info{.name = "swarm", .seats = 8, .tick_rate = 30};
  static constexpr int most_units = 5000;
  static constexpr int side = 10'000;
  static constexpr int top_speed = 20;

  struct Options {
    int units = 200;
    int players = 8;
  };
  struct State {
    std::vector<Unit> units;
  };
  struct Control {
    int x = 0;
    int y = 0;
  };
  struct View {
    std::vector<ShownUnit> units;
  };

  static int seats(const Options& options) {
    if (options.units < options.players || options.units > most_units)
      throw parlor::BadValue("units: expected from one for each player to 5,000");
    return options.players;
  }

  static State setup(const Options& options, parlor::Step& step) {
    const auto from_1_to = [&](int most) { return 1 + step.random().below(most); };
    State state;
    for (int count = 0; count < options.units; ++count)
      state.units.push_back(
          {from_1_to(side - 1), from_1_to(side - 1), 100, from_1_to(top_speed), from_1_to(top_speed)});
    return state;
  }

  static void vet(const Control& control) {
    if (std::min(control.x, control.y) < -top_speed || std::max(control.x, control.y) > top_speed)
      throw parlor::BadValue("x and y are from -20 to 20");
  }

  static void steer(State& state, parlor::Seat seat, const Control& control, parlor::Step& /*step*/) {
    state.units[seat].dx = control.x;
    state.units[seat].dy = control.y;
  }

  static void advance(Unit& unit) {
    unit.x = (unit.x + unit.dx + side) % side;
    unit.y = (unit.y + unit.dy + side) % side;
  }

  static void tick(State& state, parlor::Step& /*step*/) {
    for (Unit& unit : state.units) advance(unit);
  }

  static View view(const State& state, parlor::Viewer /*viewer*/) {
    View view;
    for (const Unit& unit : state.units) view.units.push_back({unit.x, unit.y, unit.hp});
    return view;
  }
};
PARLOR_FIELDS(Swarm::Options, units, players)
PARLOR_FIELDS(Swarm::State, units)
PARLOR_FIELDS(Swarm::Control, x, y)
PARLOR_FIELDS(Swarm::View, units)

}  // namespace swarm
