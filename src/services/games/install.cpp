// What a client that knows nothing of a game needs in order to play it.
#include "match/queries.h"
#include "services/registry.h"

namespace parlor::services::games {
namespace {

struct GameArgs {
  std::string game;
};
PARLOR_FIELDS(GameArgs, game)

struct GameList {
  std::vector<std::string> games;
};
PARLOR_FIELDS(GameList, games)

struct GameDescription {
  int tick_rate = 0;
  bool turns = false;
  bool bot = false;
  bool drop_in = false;
  bool late_join = false;
  int teams = 0;
  bool world = false;
  bool frame_sync = false;
  Type options;
  Type view;
  std::optional<Type> command;
  std::optional<Type> control;
  bool queue = false;
  std::optional<Type> entry_args;  // These are the arguments of its on_enter.
};
PARLOR_FIELDS(GameDescription, tick_rate, turns, bot, drop_in, late_join, teams, world, options, view, command, control,
              queue, entry_args, frame_sync)

void list(Call<GameList> call, const NoArgs& /*args*/) {
  GameList names;
  for (const auto& [name, rules] : call.context.games) names.games.push_back(name);
  call.reply(names);
}

void describe(Call<GameDescription> call, const GameArgs& args) {
  const auto found = call.context.games.find(args.game);
  if (found == call.context.games.end()) return call.refuse(no_such_game(args.game));
  const Rules& rules = *found->second;
  call.session.finish(match::ask(rules, [&] {
    const Schema schema = rules.schema();
    return encode(GameDescription{.tick_rate = rules.info().tick_rate,
                                  .turns = rules.has_turns(),
                                  .bot = rules.has_bot(),
                                  .drop_in = rules.info().drop_in,
                                  .late_join = rules.info().late_join,
                                  .teams = rules.info().teams,
                                  .world = rules.info().is_world(),
                                  .frame_sync = rules.info().frame_sync,
                                  .options = schema.options,
                                  .view = schema.view,
                                  .command = schema.command,
                                  .control = schema.control,
                                  .queue = rules.info().has_matches(),
                                  .entry_args = call.context.rooms.context().hooks.args_type(rules.info())});
  }));
}

}  // namespace

void install(Registry& registry) {
  registry.add_route("game.list", list, Who::anyone);
  registry.add_route("game.describe", describe, Who::anyone);
}

}  // namespace parlor::services::games
