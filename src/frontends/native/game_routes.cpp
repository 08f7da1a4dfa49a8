// What a client that knows nothing of a game needs in order to play it.
#include "frontends/native/route.h"
#include "match/queries.h"
#include "parlor/schema.h"

namespace parlor::native {
namespace {

struct GameNames {
  std::vector<std::string> games;
};
PARLOR_FIELDS(GameNames, games)

struct Description {
  int tick_rate = 0;
  bool turns = false;
  bool bot = false;
  bool drop_in = false;
  bool world = false;
  Type options;
  Type view;
  std::optional<Type> command;
  std::optional<Type> control;
};
PARLOR_FIELDS(Description, tick_rate, turns, bot, drop_in, world, options, view, command, control)

void list_games(const Request& request, const NoArgs&) {
  GameNames names;
  for (const auto& [name, rules] : request.session.home().rooms().catalog()) names.games.push_back(name);
  request.session.finish(Outcome::of(names));
}

void describe_game(const Request& request, const GameArgs& args) {
  const match::Catalog& games = request.session.home().rooms().catalog();
  const auto found = games.find(args.game);
  if (found == games.end()) return request.session.refuse(no_such_game(args.game));
  const Rules& rules = *found->second;
  request.session.finish(match::ask(rules, [&] {
    const Schema schema = rules.schema();
    return encode(Description{rules.info().tick_rate, rules.has_turns(), rules.has_bot(), rules.info().drop_in,
                              rules.info().is_world(), schema.options, schema.view, schema.command, schema.control});
  }));
}

}  // namespace

std::span<const Route> game_routes() {
  static constexpr std::array routes{route<list_games>("game.list"), route<describe_game>("game.describe")};
  return routes;
}

}  // namespace parlor::native
