#include <boost/algorithm/string/replace.hpp>

#include "support/lua_table.h"

namespace parlor::test::mistake_test {
namespace {

using testing::AllOf;
using testing::EndsWith;
using testing::HasSubstr;
using testing::StartsWith;

const Files sound{{"game.lua", R"lua(-- seats = 2, and no { more
local game = { seats = 2 }
game.fields = {
  types = require "cards.types",
  commands = { play = { card = "Card", count = "int" } },
  view = { --[==[ } ]] count = 1
    ]==] ["count"] = "long",
  },
}
function game.setup() local seats = "}" return { seats = seats == 1 } end
function game.view() return { count = 1 } end
function game.apply() end
function game.on_timer() end
return game)lua"},
                  {"cards/types.lua", "return {\n  Card = { rank = '1..9' },\n}"},
                  {"routes.lua", R"lua(local routes = { calls = {}, messages = { jungle = {} } }
routes.calls.add = { args = { text = "string" }, run = print }
routes.calls.edit = {
  args = { text = 'string' },
  run = print,
}
routes.messages.jungle.other = print
routes.messages.jungle[7] = print
return routes)lua"},
                  {"test.lua", "local test = {}\nfunction test.propose() end\nreturn test"}};

/// What loading says once `right` is typed as `wrong`.
std::string complaint(const std::string& right, const std::string& wrong) {
  Files files = sound;
  for (File& file : files) boost::replace_first(file.text, right, wrong);
  const File test = files.back();
  files.pop_back();
  return failure_of([&] {
           script::lua_routes("cards", files);
           script::lua_plan(script::lua_rules("cards", files), {test});
         })
      .value_or("");
}

TEST(LuaMistake, GetsItsFileItsLineAndTheNearestName) {
  ASSERT_EQ(complaint("return", "return"), "");
  for (const auto& [right, wrong, start, end] : std::initializer_list<std::array<std::string, 4>>{
           {"{ seats = 2 }", "{ seat = 2 }", R"(game.lua:2: the table has "seat")", "did you mean seats?"},
           {"{ seats = 2 }", "{ seats = '2' }", "game.lua:2: seats: expected a whole number", "256"},
           {"on_timer", "onTimer", R"(game.lua:13: the table has "onTimer")", "did you mean on_timer?"},
           {"commands =", "comands =", "game.lua:5: fields.comands: ", "did you mean commands?"},
           {R"("Card")", R"("card")", "game.lua:5: fields.commands: play: card: ", "did you mean Card?"},
           {R"("long")", R"("lnog")", "game.lua:7: fields.view: count: ", "did you mean long?"},
           {"'1..9'", "9", "cards/types.lua:2: ", "a record gets a name in fields.types"},
           {"function game.view", "local function view", "game.lua: a game needs", "setup and view"},
           {"  args =", "  arg =", R"(routes.lua:4: calls.edit: the table has "arg")", "did you mean args?"},
           {"'string'", "'str'", "routes.lua:4: calls.edit.args: text: ", "did you mean string?"},
           {"  args = { text = 'string'", "  result = { text = 'str'",
            "routes.lua:4: calls.edit.result: text: ", "string?"},
           {".other", ".others", "routes.lua:7: messages.jungle.others: ", "did you mean other?"},
           {"[7] = print", "[7] = 'print'", "routes.lua:8: messages.jungle.7: ", "expected a function"},
           {"propose", "porpose", "test.lua:2: ", "did you mean propose?"},
           {"function test.propose() end", "test.propose = {}", "test.lua:2: propose: ", "expected a function"},
       }) {
    EXPECT_THAT(complaint(right, wrong), AllOf(StartsWith(start), EndsWith(end)));
  }
}

TEST(LuaMistake, GetsNoLineWhereTwoCouldBeIts) {
  EXPECT_THAT(complaint("return game", "game.seats = 0 return game"), StartsWith("game.lua: seats: expected"));
}

TEST(LuaMistake, AModuleIsFoundByAWindowsPathOrElseSuggested) {
  EXPECT_EQ(complaint("cards.types", R"(Cards\\Types)"), "");
  for (const char* wrong : {"cards.typse", "cards/types.lua", "./cards/types"})
    EXPECT_THAT(complaint("cards.types", wrong), AllOf(StartsWith("game.lua:4: "), HasSubstr("mean cards.types?")));
}

TEST(LuaMistake, ACharacterThatOnlyLooksRightIsNamed) {
  EXPECT_THAT(complaint(R"("int")", "“int”"), AllOf(HasSubstr("game.lua:5: "), HasSubstr(R"(has “ where " may be)")));
  EXPECT_THAT(complaint("Card = ", "Card\u00a0= "), AllOf(HasSubstr("types.lua:2: "), HasSubstr("no-break")));
}

TEST(LuaMistake, AMisspeltEventOrFieldIsSuggestedAsTheGameRuns) {
  const char* declared = "game.fields.events = { dealt = {} }";
  EXPECT_THAT(error_of("room.emit 'delt'", declared), AllOf(HasSubstr("game.lua:2: "), HasSubstr("mean dealt?")));
  EXPECT_THAT(error_of("room.finish { winner = 1 }"), HasSubstr("did you mean winners?"));
}

}  // namespace
}  // namespace parlor::test::mistake_test
