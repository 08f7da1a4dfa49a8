// Turns a wrong game type into one short error that names what is missing.
#pragma once

#include "parlor/frames.h"
#include "parlor/game.h"

namespace parlor::detail {

template <class T>
concept HasFields = std::is_empty_v<T> || boost::describe::has_describe_members<T>::value;

template <class Game>
concept HasInfo = requires { typename std::integral_constant<int, Game::info.tick_rate>; };

template <class Game>
concept HasTypes =
    HasFields<typename Game::Options> && HasFields<typename Game::State> && HasFields<typename Game::View>;

template <class Game>
concept HasSetup = requires(const Game& game, const typename Game::Options& options, Step& step) {
  { game.setup(options, step) } -> std::convertible_to<typename Game::State>;
};

template <class Game>
concept HasView = requires(const Game& game, const typename Game::State& state) {
  { game.view(state, Viewer()) } -> std::convertible_to<typename Game::View>;
} || requires(const Game& game, const typename Game::State& state, const Seating& seating) {
  { game.view(state, Viewer(), seating) } -> std::convertible_to<typename Game::View>;
};

template <class Game>
concept WantsCommands =
    requires { typename Game::Command; } || requires { &Game::check; } || requires { &Game::apply; };

template <class Game>
concept HasCommand = is_a<typename Game::Command, std::variant>;

/// Returns whether a command has a field "at". The protocol's other key, "do", is a C++ keyword, so no field can have
/// that name.
template <class Command>
constexpr bool has_field_named_at() {
  bool found = false;
  if constexpr (is_a<Command, std::variant>) {
    boost::mp11::mp_for_each<boost::mp11::mp_transform<std::type_identity, Command>>(
        [&]<class Choice>(std::type_identity<Choice>) { found = found || has_field_named_at<Choice>(); });
  } else if constexpr (boost::describe::has_describe_members<Command>::value) {
    using namespace boost::describe;
    boost::mp11::mp_for_each<describe_members<Command, mod_public | mod_inherited>>(
        [&](auto field) { found = found || std::string_view(field.name) == "at"; });
  }
  return found;
}

template <class Game>
concept HasReservedField = requires { typename Game::Command; } && has_field_named_at<typename Game::Command>();

template <class Game>
concept HasCheck =
    requires(const Game& game, const typename Game::State& state, const typename Game::Command& command) {
      { game.check(state, Seat(), command) } -> std::convertible_to<Verdict>;
    } || requires(const Game& game, const typename Game::State& state, const typename Game::Command& command,
                  const Seating& seating) {
      { game.check(state, Seat(), command, seating) } -> std::convertible_to<Verdict>;
    };

template <class Game>
concept HasApply = requires(const Game& game, typename Game::State& state, const typename Game::Command& command,
                            Step& step) { game.apply(state, Seat(), command, step); };

template <class Game>
concept HasSteps =
    requires(const Game& game, typename Game::State& state, const typename Game::Control& control, Step& step) {
      game.steer(state, Seat(), control, step);
      game.tick(state, step);
    };

template <class Game>
concept FitsFrameSync = std::same_as<typename Game::View, FrameView> && !WantsCommands<Game> && !requires {
  &Game::awaits;
} && Game::info.tick_rate == 0 && Game::info.min_seats == 0 && !Game::info.takes_late_joins();

enum class Lack {
  nothing,
  info,
  types,
  setup,
  view,
  command,
  field,
  check,
  apply,
  steps,
  tick_rate,
  turns,
  world,
  endless,
  frame_sync
};

template <class Game>
constexpr Lack first_lack() {
  if constexpr (!HasInfo<Game>) {
    return Lack::info;
  } else {
    constexpr int rate = Game::info.tick_rate;
    if (!HasTypes<Game>) return Lack::types;
    if (!HasSetup<Game>) return Lack::setup;
    if (Game::info.frame_sync) return FitsFrameSync<Game> ? Lack::nothing : Lack::frame_sync;
    if (!HasView<Game>) return Lack::view;
    if (WantsCommands<Game> && !HasCommand<Game>) return Lack::command;
    if (HasReservedField<Game>) return Lack::field;
    if (WantsCommands<Game> && !HasCheck<Game>) return Lack::check;
    if (WantsCommands<Game> && !HasApply<Game>) return Lack::apply;
    if (rate != 0 && !HasSteps<Game>) return Lack::steps;
    if (rate != 0 && (rate < 10 || rate > 120)) return Lack::tick_rate;
    if (rate != 0 && requires { &Game::awaits; }) return Lack::turns;
    if (Game::info.endless && !Game::info.drop_in) return Lack::endless;
    return Game::info.is_world() && (rate == 0 || !Game::info.drop_in) ? Lack::world : Lack::nothing;
  }
}

template <class Game>
struct GameCheck {
  static constexpr Lack lack = first_lack<Game>();
  static constexpr bool passes = lack == Lack::nothing;

  static_assert(lack != Lack::info, "a game needs: static constexpr parlor::Info info{.name = ...}");
  static_assert(lack != Lack::types, "a game needs the structs Options, State and View, each with PARLOR_FIELDS");
  static_assert(lack != Lack::setup, "a game needs: static State setup(const Options&, Step&)");
  static_assert(lack != Lack::view, "a game needs: static View view(const State&, Viewer)");
  static_assert(lack != Lack::command, "a game with commands needs: using Command = std::variant<...>");
  static_assert(lack != Lack::field, "a command cannot have a field named at, which the protocol itself uses");
  static_assert(lack != Lack::check, "a game needs: static Verdict check(const State&, Seat, const Command&)");
  static_assert(lack != Lack::apply, "a game needs: static void apply(State&, Seat, const Command&, Step&)");
  static_assert(lack != Lack::steps, "a game with a tick_rate needs the struct Control, steer() and tick()");
  static_assert(lack != Lack::tick_rate, "tick_rate is 10 to 120");
  static_assert(lack != Lack::turns, "a game has turns or ticks, not both");
  static_assert(lack != Lack::world, "a world has a tick_rate, and is drop_in");
  static_assert(lack != Lack::endless, "an endless game is drop_in");
  static_assert(lack != Lack::frame_sync,
                "with frame_sync, View is FrameView, and there are no commands, turns, tick_rate or empty seats");
};

}  // namespace parlor::detail
