#include "script/folder.h"

#include <boost/algorithm/string/replace.hpp>

#include "support/lua_table.h"
#include "support/scratch_folder.h"

namespace parlor::test {
namespace {

using testing::HasSubstr;

class LuaFolder : public testing::Test {
 protected:
  std::string complaint(const std::string& game) const {
    return failure_of([&] { script::read_game(games.path / game); }).value_or("");
  }

  ScratchFolder games;
};

TEST_F(LuaFolder, AFileIsTheSameHoweverItWasSaved) {
  const std::string clean = "return [[\n棋😀\n]]\n";
  const std::string crlf = boost::replace_all_copy(clean, "\n", "\r\n");
  std::string little_endian;
  std::string big_endian;
  for (const char16_t unit : std::u16string_view(u"\ufeffreturn [[\r\n棋😀\r\n]]\r\n")) {
    little_endian += {static_cast<char>(unit), static_cast<char>(unit >> 8)};
    big_endian += {static_cast<char>(unit >> 8), static_cast<char>(unit)};
  }
  for (const std::string& saved :
       {clean, crlf, "\xef\xbb\xbf" + crlf, boost::replace_all_copy(clean, "\n", "\r"), little_endian, big_endian}) {
    games.write("chess/Game.LUA", saved);
    const Files files = script::read_game(games.path / "chess").files;
    EXPECT_EQ(encode(files), encode(Files{{"game.lua", clean}})) << saved;
  }
}

TEST_F(LuaFolder, WhatIsAmbiguousIsRefusedWithItsCause) {
  games.write("ansi/game.lua", "\r\n-- \xc6\xe5\r\n");
  EXPECT_THAT(complaint("ansi"),
              HasSubstr("game.lua:2: this is not UTF-8 text; save the file with the encoding UTF-8"));
  games.write("notepad/game.lua.txt", "");
  EXPECT_THAT(complaint("notepad"), HasSubstr("has game.lua.txt; rename it"));
  games.write("twice/game.lua", "");
  games.write("twice/GAME.lua", "");
  EXPECT_THAT(complaint("twice"), HasSubstr("in another letter case"));
  games.write("empty/notes.txt", "");
  EXPECT_THAT(complaint("empty"), HasSubstr("has no game.lua"));
  games.write("huge/game.lua", std::string((4 << 20) + 1, ' '));
  EXPECT_THAT(complaint("huge"), HasSubstr("4 MiB together"));
  EXPECT_THAT(complaint("absent"), HasSubstr("no such folder"));
}

TEST_F(LuaFolder, AGameIsItsLuaFilesButForItsTestAndWhatIsHidden) {
  games.write("cards/game.lua",
              "local deck = require 'Lib.Deck' assert(deck == require 'lib/deck') "
              "return { seats = deck.seats, fields = {}, setup = print, view = print }");
  games.write("cards/lib/Deck.lua", "return { seats = 5 }");
  for (const char* other : {"test.lua", "README.md", "._game.lua", ".parlor/annotations.lua"})
    games.write(std::string("cards/") + other, "");
  const script::GameFolder game = script::read_game(games.path / "cards/");
  EXPECT_EQ(game.name, "cards");
  EXPECT_EQ(game.files.size(), 2);
  EXPECT_EQ(game.tests.size(), 1);
  EXPECT_EQ(script::lua_rules(game.name, game.files)->info().seats, 5);
}

TEST_F(LuaFolder, GamesAreTheSubfoldersOrTheFolderItself) {
  for (const char* file : {"b/game.lua", "a/game.lua", "art/logo.png", ".old/game.lua", "notes.txt"})
    games.write(file, "");
  EXPECT_THAT(script::find_games(games.path), testing::ElementsAre(games.path / "a", games.path / "b"));
  EXPECT_THAT(script::find_games(games.path / "a"), testing::ElementsAre(games.path / "a"));
  EXPECT_EQ(script::game_name(games.path / "a/."), "a");
}

using CSharpFolder = LuaFolder;

TEST_F(CSharpFolder, NeedsRulesOrHandlersToBeAGame) {
  games.write("cards/Cards.CS",
              "\xef\xbb\xbf"
              "class Cards : TurnRules<None, State, View> {}\r\n");
  games.write("wide/Wide.cs", std::string("\xff\xfe \0T\0i\0c\0k\0R\0u\0l\0e\0s\0<\0", 24));
  games.write("shop/server/Shop.cs", "using Parlor.Server;");
  games.write("war/War.cs", "class War : FrameRules<None, State, Order> {}");
  games.write("built/game.dll", "MZ");
  games.write("client/Table.cs", "using Parlor.Rules; class Table : IPredictorRules<View, Own, Control> {}");
  EXPECT_THAT(script::find_games(games.path),
              testing::ElementsAre(games.path / "built", games.path / "cards", games.path / "shop", games.path / "war",
                                   games.path / "wide"));
}

TEST_F(CSharpFolder, IsItsSourcesButForTestsAndWhatToolsHaveWritten) {
  for (const char* file : {"Cards.cs", "deck/Deck.cs", "Server/Shop.cs", "tests/CardsTest.cs", "Cards.cs.meta",
                           "Generated/Serializers.cs", "obj/Info.cs", ".parlor/obj/Info.cs"})
    games.write(std::string("cards/") + file, "a\r\n");
  const script::GameFolder game = script::read_game(games.path / "cards");
  EXPECT_EQ(game.form, script::GameFolder::Form::csharp);
  EXPECT_EQ(encode(game.files), encode(Files{{"Cards.cs", "a\n"}, {"deck/Deck.cs", "a\n"}, {"Server/Shop.cs", "a\n"}}));
  EXPECT_EQ(encode(game.tests), encode(Files{{"tests/CardsTest.cs", "a\n"}}));
}

TEST(StoredRules, DoNotMakeAServerWithoutCSharpRunAnAssembly) {
  const std::optional<std::string> failure = failure_of([] { script::stored_rules("cards", {{"game.dll", "MZ"}}); });
  EXPECT_THAT(failure.value_or(""), HasSubstr("this server has no game in C#"));
}

}  // namespace
}  // namespace parlor::test
