// How simulated clients play a game. To add one, give it a file in games/ and list it in playbooks().
#pragma once

#include <algorithm>

#include "parlor/rules.h"
#include "replication/view.h"
#include "sim/schedule.h"

namespace parlor::sim {

/// What a command leaves in the view if it is applied. No two commands of a match are sent with the same mark.
using Mark = std::string;

struct Move {
  std::string fields;  // These are the fields of room.act, as JSON without the braces.
  Mark mark;
};

/// A game with ticks may emit this event, so that a client can check that it has had that tick.
struct Beat {
  static constexpr std::string_view name = "beat";
  std::int64_t tick = 0;
};
PARLOR_FIELDS(Beat, tick)

struct Playbook {
  std::shared_ptr<const Rules> rules;
  /// Only a bot that never asks for the time can take part, or a seed would not decide the run.
  bool with_bots = false;
  /// Returns a room's options as JSON.
  std::string (*options)(Schedule& dice) = [](Schedule&) -> std::string { return "{}"; };

  // These are for a game with turns.
  /// Returns a move to try, given the game's view. It need not be legal.
  std::optional<Move> (*move)(Schedule& dice, Node view, Seat seat) = [](Schedule&, Node, Seat) {
    return std::optional<Move>();
  };
  /// Returns the marks of people's commands in a watcher's view, oldest first.
  std::vector<Mark> (*marks)(Node view) = [](Node) { return std::vector<Mark>(); };
  /// Returns the mark of the command that an event reports, if it reports one.
  std::optional<Mark> (*mark_in)(Node event) = [](Node) { return std::optional<Mark>(); };

  // These are for a game with ticks.
  Data (*control)(Schedule& dice, const replication::RoomView& view) = nullptr;
  /// Returns whether the game's view could follow from a tick with this control.
  bool (*obeys)(Node view, Seat seat, Node control) = [](Node, Seat, Node) { return true; };
  /// Returns the fields of a room.act, as JSON without the braces. The command need not be legal.
  std::string (*command)(Schedule& dice) = nullptr;

  /// Returns the `args` for on_enter, as JSON.
  std::string (*entry_args)(Schedule& dice) = [](Schedule&) -> std::string { return "null"; };
};

Playbook arpg_playbook();
Playbook digest_playbook();
Playbook gomoku_playbook();
Playbook jungle_playbook();
Playbook lockstep_playbook();
Playbook tally_playbook();
Playbook stakes_playbook();
Playbook covered_stakes_playbook();
Playbook ticking_stakes_playbook();

inline const std::vector<Playbook>& playbooks() {
  static const std::vector all{arpg_playbook(),           gomoku_playbook(),   jungle_playbook(),
                               tally_playbook(),          stakes_playbook(),   covered_stakes_playbook(),
                               ticking_stakes_playbook(), lockstep_playbook(), digest_playbook()};
  return all;
}

inline const Playbook& playbook_of(std::string_view game) {
  return *std::ranges::find(playbooks(), game, [](const Playbook& playbook) { return playbook.rules->info().name; });
}

/// Returns the arguments that ask for a kind of room, as JSON without the braces.
inline std::string room_request_for(const Playbook& playbook, Schedule& dice) {
  const int turn_ms = playbook.rules->has_turns() ? dice.one_of({0, 0, 400, 1500}) : 0;
  return fmt::format(R"("game":"{}","turn_ms":{},"options":{})", playbook.rules->info().name, turn_ms,
                     playbook.options(dice));
}

}  // namespace parlor::sim
