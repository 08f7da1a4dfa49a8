// tests/fixtures/format-5*.db hold what commit aed0be9 had stored at a `kill -9`, and are never made again.
#include <fmt/format.h>

#include "base/patch.h"
#include "host/service_list.h"
#include "journal/recovery.h"
#include "script/games.h"
#include "store/schema.h"
#include "support/scratch_folder.h"
#include "support/server_fixture.h"

namespace parlor::test {
namespace {

constexpr std::string_view finished_match = "KuKO82xnrZxM";

// The running match has to go on under the script that is stored with it, and not under this one.
constexpr std::string_view other_noughts = R"(return {
  fields = { commands = {}, view = {} }, setup = function() return {} end, view = function() return {} end })";
constexpr std::string_view purse_route =
    R"(return { calls = { purse = { run = function(context) return context.load("purse") end } } })";

void copy_table(store::Sql& from, store::Sql& to, const std::string& table) {
  std::vector<std::string> types;
  from.each("SELECT type FROM pragma_table_info(?)", {table}, [&](auto& row) { types.push_back(row.text(0)); });
  std::vector<std::string> nulls;
  from.each("SELECT name FROM pragma_table_info(?)", {table},
            [&](auto& row) { nulls.push_back(row.text(0) + " IS NULL"); });
  const int columns = static_cast<int>(types.size());
  const std::string insert =
      fmt::format("REPLACE INTO {} VALUES ({})", table, fmt::join(std::vector(types.size(), '?'), ", "));
  from.each(fmt::format("SELECT *, {} FROM {}", fmt::join(nulls, ", "), table), {}, [&](const store::Row& row) {
    std::vector<store::Param> values;
    for (int column = 0; column < columns; ++column) {
      if (row.integer(columns + column) == 1) {
        values.emplace_back(std::optional<std::int64_t>());
      } else if (types[column] == "BLOB") {
        values.emplace_back(store::Blob{row.bytes(column)});
      } else if (types[column] == "TEXT") {
        values.emplace_back(row.bytes(column));
      } else {
        values.emplace_back(row.integer(column));
      }
    }
    to.execute(insert, values, {});
  });
}

class Format5 : public EachEngine {
 protected:
  explicit Format5(std::string fixture = "format-5.db") : fixture_(std::move(fixture)) {}

  void SetUp() override {
    EachEngine::SetUp();
    if (IsSkipped() || HasFailure()) return;
    settings.retention_days = 36'500;
    for (const char* game : {"noughts", "ring", "cover"})
      games_folder_.write(std::string(game) + "/game.lua", other_noughts);
    games_folder_.write("daily/routes.lua", purse_route);
    settings.games_folder = games_folder_.path;
    std::filesystem::create_directories(database.location().data);
    const std::filesystem::path file = database.location().sqlite_file();
    std::filesystem::copy_file("tests/fixtures/" + fixture_, file);
    if (GetParam() == Engine::sqlite) return;

    const auto from = store::connect_sqlite(file, store::Access::write);
    const auto to = database.connect();
    host::schema().migrate(*to, 5);
    std::vector<std::string> tables;
    from->each("SELECT name FROM sqlite_master WHERE type = 'table' AND name LIKE 'parlor%'", {},
               [&](auto& row) { tables.push_back(row.text(0)); });
    for (const std::string& table : tables) copy_table(*from, *to, table);
  }

  Client& resume(std::string_view token) {
    Client& client = connect();
    const Json welcome = client.hello(fmt::format(R"({{"protocol":1,"resume":"{}"}})", token));
    EXPECT_EQ(welcome.at("resumed"), true);
    client.last_call = welcome.at("last_call").as_int64();
    return client;
  }
  Client& log_in(std::string_view name) {
    Client& client = connect();
    client.hello();
    client.call("auth.login", fmt::format(R"({{"name":"{}","password":"format five"}})", name));
    return client;
  }

  Client& ada() { return resume("wLmqSIrzsf7XwKrcglYDZ6joGMoggkzz"); }
  Client& lin() { return resume("TxBLF948NfVk7nRKYrv-QDYMd5Q4Jcgn"); }
  Client& sam() { return resume("AYUw66DCxuT8o5LWHgRhBAOajvfFuvqF"); }

 private:
  std::string fixture_;
  ScratchFolder games_folder_;
};
PARLOR_ON_EACH_ENGINE(Format5);

TEST_P(Format5, TheAccountHasItsPasswordSaveRecordRatingAndSeat) {
  Client& client = log_in("艾达");
  EXPECT_EQ(client.call("save.get", R"({"slot":"deck"})").at("data"),
            json(R"({"cards":[1,2,3],"id":76561190000000123})"));
  EXPECT_EQ(client.call("daily.purse").at("coins"), 100);
  EXPECT_EQ(client.call("player.profile").at("games"),
            json(R"([{"game":"gomoku","played":1,"won":1,"rating":1605,"change":105}])"));
  EXPECT_EQ(client.call("room.view").at("room"), "den");
  EXPECT_EQ(database.connect()->number("SELECT format FROM parlor_server"), host::schema().newest_format());
  EXPECT_EQ(database.connect()->number("SELECT COUNT(*) FROM parlor_set_aside"), 0);
}

TEST_P(Format5, TheGuestIsMarkedAndCanGetAToken) {
  Client& guest = lin();
  const Json seats = guest.call("room.view").at("seats");
  EXPECT_EQ(seats.at(0).at("guest"), false);
  EXPECT_EQ(seats.at(1).at("guest"), true);
  const std::string token = text_of(guest.call("auth.remember").at("token"));
  Client& again = connect();
  again.hello();
  EXPECT_EQ(again.call("auth.token", fmt::format(R"({{"token":"{}"}})", token)).at("guest"), true);
  EXPECT_EQ(again.call("save.get", R"({"slot":"a"})").at("data"), 7);
  EXPECT_EQ(again.view().at("seat"), 1);
}

TEST_P(Format5, NamesThatAreNowRefusedAreKeptAndCannotBeImitated) {
  for (const char* name : {"Wren Oak", "Wren  Oak", "\u2800"})
    EXPECT_EQ(log_in(name).call("player.profile").at("name"), name);
  Client& client = guest();
  EXPECT_EQ(client.refusal("auth.register", R"({"name":"Wren 0ak","password":"correct horse"})"), "name_taken");
  EXPECT_EQ(client.refusal("character.create", R"({"game":"arpg","name":"Her0"})"), "name_taken");
}

TEST_P(Format5, TheRunningMatchIsPlayedToItsEndAndRatedAsItBegan) {
  Client& white = ada();
  Client& black = lin();
  EXPECT_EQ(white.last_call, 10);
  EXPECT_EQ(black.last_call, 8);
  const Json view = white.call("room.view");
  EXPECT_EQ(view.at("match"), 2);
  EXPECT_EQ(view.at("view").at("moves"), json("[[7,7],[8,8],[7,8]]"));
  EXPECT_GE(view.at("clocks").at(0).as_int64(), 600'000);
  white.call("room.act", place(0, 0));
  black.call("room.act", R"({"do":"resign"})");
  EXPECT_GT(journal::verify_match(*database.connect(), games, text_of(view.at("match_id"))), 4);
  EXPECT_GT(white.call("player.profile").at("games").at(0).at("rating").as_int64(), 1605);
}

TEST_P(Format5, TheLuaMatchEndsUnderItsStoredScript) {
  Client& max = log_in("Max");
  EXPECT_EQ(max.view().at("view"), json(R"({"board":[0,0,null,null,1,null,null,null,1],"turn":0})"));
  max.call("room.act", R"({"do":"mark","cell":3})");
  EXPECT_EQ(max.view().at("result").at("winners"), json("[0]"));
}

TEST_P(Format5, TheHandTheDuelAndTheWorldGoOn) {
  EXPECT_EQ(log_in("Kim").view().at("view").at("hand"), json("[4,10,18,24,28,30,33,35,36,37,42,43,44,45,46,50,52]"));
  EXPECT_GE(log_in("Eve").view().at("tick").as_int64(), 120);
  Client& zoe = log_in("Zoe");
  zoe.call("room.leave");
  const Json heroes = zoe.call("character.list", R"({"game":"arpg"})").at("characters");
  EXPECT_EQ(heroes.at(0).at("name"), "Resting");
  EXPECT_EQ(heroes.at(1).at("character").at("bag"), json(R"([["wooden_sword",2]])"));
}

TEST_P(Format5, TheFinishedMatchHasTodaysSummaryAndAWholeReplay) {
  Client& client = ada();
  const Json summary = client.call("player.history").at("matches").at(0);
  EXPECT_EQ(text_of(summary.at("match")), finished_match);
  EXPECT_EQ(summary.at("options").at("rule"), "renju");
  EXPECT_EQ(summary.at("players").at(0).at("guest"), false);
  EXPECT_EQ(summary.at("players").at(1).at("guest"), true);

  const Json replay = client.call("match.replay", fmt::format(R"({{"match":"{}"}})", finished_match));
  Data view;
  for (const Json& step : replay.at("steps").as_array())
    view = apply_patch(view.node(), data_of(step.at("patch")).node());
  EXPECT_EQ(json_of(view.node()).at("result").at("winners"), summary.at("result").at("winners"));
  EXPECT_GT(journal::verify_match(*database.connect(), games, finished_match), 0);
}

TEST_P(Format5, TheRelayRoomStillRelays) {
  Client& host = sam();
  Client& visitor = guest();
  visitor.call("room.join", R"({"room":"hall"})");
  host.send(R"([2,"room.send","welcome"])");
  EXPECT_EQ(visitor.push("relay"), json(R"([0,"welcome"])"));
}

/// Its journals have what today's rules for seats would refuse, or would tell the game differently.
class Format5Seats : public Format5 {
 protected:
  Format5Seats() : Format5("format-5-seats.db") {}
};
PARLOR_ON_EACH_ENGINE(Format5Seats);

TEST_P(Format5Seats, ADropInRoomIsReplayedAsItRanAndItsNextMatchIsRecorded) {
  constexpr std::string_view owners_token = "GcRqlgR-t7jAEZ9WwhdwUtCYnToq2Fq1";
  const Json log = json(R"(["first 2 rolls 160", "3 joined", "2 rolls 953", "2 left", "3 rolls 786"])");
  EXPECT_EQ(resume(owners_token).call("room.view").at("view").at("log"), log);
  crash();

  Client& owner = resume(owners_token);
  Client& other = resume("PA3sapzWY3WX2vdAo8bwIgylSkZg77Yw");
  EXPECT_EQ(owner.call("room.view").at("view").at("log"), log);
  owner.call("room.act", R"({"do":"stop"})");
  for (Client* player : {&owner, &other}) player->call("room.ready");
  const Json told = owner.call("room.view").at("view").at("log");
  EXPECT_EQ(told.at(1), "1 joined");
  EXPECT_EQ(told.at(2), "3 joined");
  owner.call("room.act", R"({"do":"stop"})");
  EXPECT_EQ(owner.call("player.history").at("matches").as_array().size(), 1);
}

TEST_P(Format5Seats, AMatchThatABotFinishedForALeaverRunsAgainToTheSameEnd) {
  ports();
  const match::Catalog scripted{{"cover", script::lua_rules("cover", {{"game.lua", std::string(other_noughts)}})}};
  EXPECT_GT(journal::verify_match(*database.connect(), scripted, "SKMfjf5SN1NF"), 0);
}

}  // namespace
}  // namespace parlor::test
