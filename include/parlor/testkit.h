// The tests that every game gets: seeded playouts, with bad commands, dropped links, run-out clocks, leavers, late
// joiners and the game's bot mixed in. After each input,
//   - a refusal has changed nothing, and was not the bot's;
//   - a twin that was saved and restored just before has come out the same;
//   - each member's old view plus its patches equals its new view;
//   - reshuffling what a viewer cannot know leaves that viewer's bytes unchanged.
#pragma once

#include <functional>

#include "parlor/rules_of.h"

namespace parlor::testkit {

template <class Options, class State, class View, class Command, class Control>
struct BasicPlan {
  Options options{};
  /// Returns a command that this seat might try, legal or not.
  std::function<Command(const View&, Seat, Random&)> propose{};
  /// In a tick game, this returns a control that the seat might send. Without it, the bot steers.
  std::function<Control(const View&, Seat, Random&)> steer{};
  /// Changes everything in the state that this viewer must not know. A game without secrets leaves it empty.
  std::function<void(State&, Viewer, Random&)> reshuffle{};
  std::uint64_t seed = 1;
  int playouts = 10;
  int inputs_per_playout = 300;
  /// Returns the data for a seat that is being taken, as on_enter would. Make it with encode().
  std::function<Data(Seat, bool is_bot, Random&)> seat_data{};
  /// Returns what a seat's data is worth. The seats must then hold all that was brought in and not yet taken away.
  std::function<std::int64_t(const Data&)> worth{};
  /// With frame sync, this returns an input that the seat might send. It chooses half of them, and the rest are random.
  std::function<Data(const State&, Seat, Random&)> propose_input{};
};

struct Report {
  /// This is empty if all is well. Otherwise it includes the seed and the inputs that led to the failure.
  std::string failure;
  int commands_applied = 0;
  int commands_refused = 0;
  int matches_finished = 0;
  int matches_ended_by_leavers = 0;  // These are among the finished ones.
  int frames_run = 0;
};

using UntypedPlan = BasicPlan<Data, Data, Data, Data, Data>;
Report run(const std::shared_ptr<const Rules>& rules, const UntypedPlan& plan);

namespace detail {
template <class Game>
using CommandOf = typename Game::Command;
template <class Game>
using ControlOf = typename Game::Control;
template <template <class> class Member, class Game>
using IfAny = boost::mp11::mp_eval_or<std::monostate, Member, Game>;
}  // namespace detail

template <class Game>
using Plan = BasicPlan<typename Game::Options, typename Game::State, typename Game::View,
                       detail::IfAny<detail::CommandOf, Game>, detail::IfAny<detail::ControlOf, Game>>;

template <class Game>
Report run(const Plan<Game>& plan, Files files = {}) {
  UntypedPlan untyped{encode(plan.options), {}, {}, {}, plan.seed, plan.playouts, plan.inputs_per_playout};
  untyped.seat_data = plan.seat_data;
  untyped.worth = plan.worth;
  const auto erased = [](const auto& choose) {
    return [&choose](const Data& view, Seat seat, Random& random) {
      return encode(choose(decode<typename Game::View>(view.node()), seat, random));
    };
  };
  if (plan.propose) untyped.propose = erased(plan.propose);
  if (plan.steer) untyped.steer = erased(plan.steer);
  if (plan.propose_input) {
    untyped.propose_input = [&](const Data& saved, Seat seat, Random& random) {
      return plan.propose_input(decode<typename Game::State>(saved.node()), seat, random);
    };
  }
  if (plan.reshuffle) {
    untyped.reshuffle = [&](Data& saved, Viewer viewer, Random& random) {
      auto state = decode<typename Game::State>(saved.node());
      plan.reshuffle(state, viewer, random);
      saved = encode(state);
    };
  }
  return run(rules_of<Game>(std::move(files)), untyped);
}

}  // namespace parlor::testkit
