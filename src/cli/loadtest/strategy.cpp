#include "cli/loadtest/strategy.h"

#include <fmt/core.h>

#include <chrono>

#include "base/failure.h"
#include "base/inspect.h"
#include "base/json.h"
#include "base/sample.h"
#include "base/text.h"
#include "match/room_spec.h"
#include "script/test_plans.h"

namespace parlor::loadtest {
namespace {

constexpr std::chrono::milliseconds bot_budget{1};  // No reply is read while a bot thinks.
constexpr int tries_for_a_control = 1000;

std::shared_ptr<const Rules> rules_named(const match::Catalog& games, const std::string& name) {
  if (const auto found = games.find(name); found != games.end()) return found->second;
  std::string names;
  for (const auto& [known, rules] : games) names += " " + known;
  throw std::runtime_error(
      fmt::format("there is no game {}; this program has:{}. A game in C# or Lua needs --games.", quote(name), names));
}

testkit::UntypedPlan plan_for(const std::shared_ptr<const Rules>& rules, const std::filesystem::path& games_folder) {
  if (!games_folder.empty()) {
    for (const std::filesystem::path& folder : script::find_games(games_folder)) {
      const script::GameFolder game = script::read_game(folder);
      if (game.name == rules->info().name) return script::TestPlans(game).game_plan(rules);
    }
  }
  return {.options = encode(std::monostate())};
}

Data checked_json(const std::string& json) {
  Data value = from_json(json);
  if (const auto flaw = inspect(value.encoded())) throw BadValue(std::string(flaw->cause));
  return value;
}

Data read_entry_args(const std::string& json) {
  try {
    Data args = checked_json(json);
    if (args.node().kind() != Kind::map) throw BadValue("expected a map");
    return args;
  } catch (const BadValue& error) {
    throw std::runtime_error(std::string("--args: ") + error.what());
  }
}

int players_per_room(int wanted, SeatRange seats, const Info& game) {
  if (wanted == 0) return seats.max;
  int fewest = seats.min > 0 ? seats.min : seats.max;
  if (game.drop_in) fewest = 1;
  if (wanted >= fewest && wanted <= seats.max) return wanted;
  const std::string range = fewest == seats.max ? std::to_string(fewest) : fmt::format("{} to {}", fewest, seats.max);
  throw std::runtime_error(fmt::format("--seats: a match of this game has {} players", range));
}

}  // namespace

Strategy::Strategy(const match::Catalog& games, const Flags& flags)
    : rules_(rules_named(games, flags.game)), schema_(rules_->schema()), plan_(plan_for(rules_, flags.games_folder)) {
  if (info().frame_sync) throw std::runtime_error("a game with frame sync cannot be load-tested with this command");
  if (info().is_world() && (flags.seats > 0 || !flags.entry_args.empty()))
    throw std::runtime_error("--seats and --args are for rooms, and this game is a world");
  seats_ = players_per_room(flags.seats, read_options(flags.options), info());
  if (!flags.entry_args.empty()) entry_args_ = read_entry_args(flags.entry_args);

  if (rules_->has_bot() && schema_.control) plan_.steer = by_bot();
  if (rules_->has_bot() && !schema_.control) plan_.propose = by_bot();
  if (schema_.command && !plan_.propose) plan_.propose = by_sample(*schema_.command);
  if (schema_.control && !plan_.steer) plan_.steer = by_vetted_sample(*schema_.control);
}

/// Returns the seats of a room with these options. Each player of a world enters alone.
SeatRange Strategy::read_options(const std::string& json) {
  try {
    options_ = json.empty() ? plan_.options : checked_json(json);
    if (info().is_world()) {
      rules_->create_character(options_.node());
      return {.max = 1};
    }
    const match::RoomSpec room(rules_, options_.node());
    // The server would ignore a misspelt option, and the test would measure something else.
    for (Cursor given = options_.node().entries(); given; given.next()) {
      const std::string_view key = given.next().text();
      if (!room.options.node().find(key)) throw BadValue("the game has no option " + quote(key));
    }
    return room.seats;
  } catch (const BadValue& error) {
    throw std::runtime_error(std::string("--options: ") + error.what());
  }
}

Strategy::Chooser Strategy::by_bot() const {
  return [rules = rules_](const Data& view, Seat seat, Random& random) {
    using std::chrono::steady_clock;
    BotTurn turn{.seat = seat, .level = 1, .random = random.fork()};
    turn.out_of_time = [deadline = steady_clock::now() + bot_budget] { return steady_clock::now() > deadline; };
    return rules->think(view.node(), turn);
  };
}

Strategy::Chooser Strategy::by_sample(const Type& type) const {
  return [type, view_type = schema_.view](const Data& view, Seat, Random& random) {
    return sample(type, view_type, view.node(), random);
  };
}

Strategy::Chooser Strategy::by_vetted_sample(const Type& type) const {
  return [rules = rules_, any = by_sample(type)](const Data& view, Seat seat, Random& random) {
    for (int tries = 1;; ++tries) {
      try {
        return rules->vet_control(any(view, seat, random).node());
      } catch (const BadValue& error) {
        if (tries == tries_for_a_control)
          throw BadValue(fmt::format("it takes no random control ({}), so it needs a bot", error.what()));
      }
    }
  };
}

Data Strategy::command(const Data& view, Seat seat, Random& random) const {
  return choose(plan_.propose, view, seat, random);
}

Data Strategy::control(const Data& view, Seat seat, Random& random) const {
  return choose(plan_.steer, view, seat, random);
}

Data Strategy::choose(const Chooser& chooser, const Data& view, Seat seat, Random& random) const {
  Data choice;
  if (const auto failure = failure_of([&] { choice = chooser(view, seat, random); }))
    throw std::runtime_error(fmt::format("{} cannot be played: {}", info().name, *failure));
  return choice;
}

}  // namespace parlor::loadtest
