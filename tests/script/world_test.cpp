#include "script/folder.h"
#include "support/lua_table.h"

namespace parlor::test {
namespace {

using testing::HasSubstr;

constexpr std::string_view small_world =
    "local game = { sight = 10, tick_rate = 20, tick = type } "
    "game.fields = { entity = { name = 'string' }, view = {} } "
    "function game.setup() return { names = {} } end function game.view() end "
    "function game.enter(state, seat, name) state.names[seat] = name end function game.show() end ";

std::shared_ptr<const Rules> world_with(std::string_view more) {
  return lua_game(std::string(small_world) + std::string(more) + " return game");
}

class ShownScene final : public UntypedScene {
 public:
  void show(EntityId id, Vec at, Node entity) override {
    calls += to_json(encode(std::vector<int>{static_cast<int>(id), at.x, at.y}).node()) + to_json(entity);
  }
  void look(Seat seat, Vec from) override { calls += to_json(encode(std::vector{seat, from.x, from.y}).node()); }

  std::string calls;
};

std::string shown_by(const std::string& body) {
  const auto rules = world_with("function game.show(state, scene) " + body + " end");
  match::RoomState world(match::RoomSpec(rules, from_json("{}").node()), "w", Random::from_number(1));
  match::Join join{{"1", "Guest"}, {}};
  join.stay = {1, rules->create_character(from_json("{}").node()), "Ada"};
  world.apply({0, 1, join});
  ShownScene scene;
  const auto failure = failure_of([&] { world.show(scene); });
  return failure.value_or(scene.calls);
}

TEST(LuaWorld, ShowsEntitiesAtWholeCoordinatesAndCountsSeatsFromOne) {
  EXPECT_EQ(shown_by("scene.show(7, 1.9, -0.5, { name = state.names[1] }) scene.look(1, 3, 4)"),
            R"([7,1,-1]{"name":"Ada"}[0,3,4])");
}

TEST(LuaWorld, RefusesWhatASceneCannotHold) {
  for (const auto& [body, complaint] : std::initializer_list<std::pair<const char*, const char*>>{
           {"scene.show(-1, 0, 0, { name = '' })", "an id is from 0"},
           {"scene.show(1, 0 / 0, 0, { name = '' })", "a coordinate is from"},
           {"scene.look(1, 0, 1e7)", "a coordinate is from"},
           {"scene.look(101, 0, 0)", "no such seat"},
           {"scene.show(1, 0, 0, { nme = '' })", "entity: nme: not among the declared fields; did you mean name?"},
           {"scene:look(1, 0, 0)", "with a dot, not a colon"},
           {"for id = 1, 1000000 do scene.show(id, 0, 0, { name = '' }) end", "ran too long"}})
    EXPECT_THAT(shown_by(body), HasSubstr(complaint));
}

TEST(LuaWorld, CreatesOrRefusesACharacter) {
  const auto rules = world_with(
      "game.fields.creation, game.fields.character = { luck = '1..9 = 2' }, { gold = 'int', level = 'int = 1' } "
      "game.character = type function game.create(creation) "
      "if creation.luck == 7 then return nil, 'too lucky' end return { gold = 10 * creation.luck } end");
  const auto created = [&](const char* creation) {
    std::string character;
    return failure_of([&] { character = to_json(rules->create_character(from_json(creation).node()).node()); })
        .value_or(character);
  };
  EXPECT_EQ(created("{}"), R"({"gold":20,"level":1})");
  EXPECT_EQ(created(R"({"luck":7})"), "too lucky");
  EXPECT_EQ(created(R"({"luck":10})"), "luck: expected a number from 1 to 9");
  EXPECT_EQ(rules->schema().character->fields.size(), 2);
}

TEST(LuaWorld, MayHaveMoreSeatsAndNeedsAllItsParts) {
  EXPECT_EQ(world_with("game.seats = 4096")->info().seats, 4096);
  for (const auto& [more, complaint] : std::initializer_list<std::pair<const char*, const char*>>{
           {"game.seats = 4097", "from 1 to 4096"},
           {"game.sight = nil", "which needs a sight"},
           {"game.sight = 0.5", "sight: expected a whole number"},
           {"game.show = nil", "needs the functions enter and show"},
           {"game.tick_rate, game.tick = nil, nil", "a world needs a tick_rate"},
           {"game.fields.entity = nil", "needs fields.entity"},
           {"game.fields.character = { gold = 'int' }", "go together"},
           {"game.fields.creation = { gold = 'int' }", "needs the function create"},
           {"game.bot = type", "a world has no bots"}}) {
    const char* changes = more;
    EXPECT_THAT(failure_of([&] { world_with(changes); }), testing::Optional(HasSubstr(complaint)));
  }
}

TEST(LuaWorld, TheExamplePassesTheTestKit) {
  const script::GameFolder folder = script::read_game("examples/orchard");
  const auto rules = script::lua_rules(folder.name, folder.files);
  testkit::UntypedPlan plan = script::lua_plan(rules, folder.tests);
  plan.playouts = 1;
  EXPECT_EQ(testkit::run(rules, plan).failure, "");
}

}  // namespace
}  // namespace parlor::test
