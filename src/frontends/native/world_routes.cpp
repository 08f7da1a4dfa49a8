#include "frontends/native/route.h"

namespace parlor::native {
namespace {

struct CharacterArgs : GameArgs {
  std::string name;
  std::optional<Data> options;
};
BOOST_DESCRIBE_STRUCT(CharacterArgs, (GameArgs), (name, options))

struct EnterArgs : GameArgs {
  std::string character;
  std::optional<std::string> room;
};
BOOST_DESCRIBE_STRUCT(EnterArgs, (GameArgs), (character, room))

void list_characters(const Request& request, const GameArgs& args) { request.session.list_characters(args.game); }
void create_character(const Request& request, const CharacterArgs& args) {
  request.session.create_character(args.game, args.name, args.options.value_or(encode(NoArgs{})));
}
void delete_character(const Request& request, const CharacterArgs& args) {
  request.session.delete_character(args.game, args.name);
}
void enter(const Request& request, const EnterArgs& args) {
  request.session.enter_world(args.game, args.character, args.room);
}

}  // namespace

std::span<const Route> world_routes() {
  static constexpr std::array routes{
      route<list_characters>("character.list"),
      route<create_character>("character.create"),
      route<delete_character>("character.delete"),
      route<enter>("world.enter"),
  };
  return routes;
}

}  // namespace parlor::native
