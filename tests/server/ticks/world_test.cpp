#include <gmock/gmock.h>

#include "parlor/rules_of.h"
#include "support/meadow_game.h"
#include "support/server_fixture.h"

namespace parlor::test {
namespace {

constexpr const char* earn = R"({"do":"earn","throws":false})";

std::string named(std::string_view name) { return fmt::format(R"({{"game":"meadow","name":"{}"}})", name); }
std::string entering(std::string_view name) { return fmt::format(R"({{"game":"meadow","character":"{}"}})", name); }

Json listed(Client& client) { return client.call("character.list", R"({"game":"meadow"})").at("characters"); }

void walk(Client& client, int x) {
  static int seq = 0;
  client.send(fmt::format(R"([2,"room.control",[{},0,{{"to":[{},0]}}]])", ++seq, x));
  while (client.push("tick").at(2) != seq) {
  }
}

void await_sight(Client& client, const std::set<std::string>& names) {
  for (std::set<std::string> seen; seen != names; client.next()) {
    seen.clear();
    for (const auto& [id, entity] : client.entities) seen.emplace(entity.node().find("name")->text());
  }
}

class World : public EachEngine {
 protected:
  World() { use_files(3, 1); }

  void use_files(int capacity, int wage) {
    games.insert_or_assign("meadow", rules_of<Meadow>(Meadow::files(capacity, wage)));
  }

  Client& walker(std::string_view name) {
    Client& client = guest();
    client.call("character.create", named(name));
    client.call("world.enter", entering(name));
    return client;
  }
};
PARLOR_ON_EACH_ENGINE(World);

TEST_P(World, CharactersAreCreatedListedAndDeletedByTheirOwnerAlone) {
  Client& ada = guest();
  Client& lin = guest();
  EXPECT_EQ(ada.call("character.create", R"({"game":"meadow","name":"艾达 A","options":{"to":[5,6]}})")
                .at_pointer("/character/at"),
            json("[5,6]"));
  EXPECT_EQ(lin.refusal("character.create", named("艾达 a ")), "name_taken");
  EXPECT_EQ(lin.refusal("character.delete", named("艾达 A")), "no_such_character");
  EXPECT_EQ(lin.refusal("world.enter", entering("艾达 A")), "no_such_character");
  EXPECT_EQ(lin.refusal("character.create", R"({"game":"meadow","name":"L","options":{"to":7}})"), "bad_argument");
  EXPECT_EQ(lin.refusal("character.create", R"({"game":"gomoku","name":"L"})"), "no_characters");
  EXPECT_EQ(listed(lin), json("[]"));

  for (int more = 1; more <= 8; ++more)
    EXPECT_EQ(ada.refusal("character.create", named(std::to_string(more))), more < 8 ? "" : "too_many_characters");
  const Json room = ada.call("world.enter", entering("1")).at("room");
  EXPECT_EQ(listed(ada).at(1).at("room"), room);
  EXPECT_EQ(ada.refusal("character.delete", named("1")), "character_busy");
  EXPECT_EQ(ada.refusal("character.delete", named("2")), "");
  EXPECT_EQ(listed(ada).as_array().size(), 7);
}

TEST_P(World, ControlsDoNotOutliveTheirSender) {
  Client& ada = walker("Ada");
  Client& lin = walker("Lin");
  await_sight(ada, {"Ada", "Lin"});
  // Each tick takes one control, so most of these still wait when Lin leaves.
  for (int seq = 1; seq <= 10; ++seq) lin.send(fmt::format(R"([2,"room.control",[{},0,{{"to":[1,0]}}]])", seq));
  lin.call("room.leave");
  // The meadow throws at a control for an empty seat, which closes the room.
  const std::int64_t left_at = ada.call("room.view").at("tick").as_int64();
  eventually([&] { return ada.call("room.view").at("tick").as_int64() > left_at + 10; });
  walk(ada, 3);
}

TEST_P(World, LoginsThatRaceForACharacterFailNoCommit) {
  Client& bystander = walker("Lin");
  for (int round = 0; round < 8; ++round) {
    const std::string name = std::to_string(round);
    Client& creator = guest();
    creator.call("auth.register", fmt::format(R"({{"name":"{}","password":"correct horse"}})", name));
    const std::string token = fmt::format(R"({{"token":"{}"}})", text_of(creator.call("auth.remember").at("token")));
    creator.call("character.create", named(name));
    const std::array rivals{&guest(), &guest()};
    for (Client* rival : rivals) {
      rival->send_call("auth.token", token);
      rival->send_call("world.enter", entering(name));
    }
    if (round % 2 == 0) {
      creator.send_call("character.delete", named(name));
    } else {
      creator.send_call("world.enter", entering(name));
    }
    for (int calls = 0; calls < 3; ++calls) EXPECT_EQ(bystander.refusal("room.act", earn), "");
  }
}

TEST_P(World, NobodyEntersWithoutACharacter) {
  const std::string room = text_of(walker("Ada").view().at("room"));
  Client& other = guest();
  EXPECT_EQ(other.refusal("room.create", R"({"game":"meadow"})"), "needs_character");
  EXPECT_EQ(other.refusal("room.join_or_create", R"({"game":"meadow"})"), "needs_character");
  EXPECT_EQ(other.refusal("room.join", fmt::format(R"({{"room":"{}","watch":true}})", room)), "needs_character");
  EXPECT_EQ(room_count(), 1);
}

TEST_P(World, PlayersSeeAndHearOnlyThoseNearby) {
  Client& ada = walker("Ada");
  Client& lin = walker("Lin");
  await_sight(ada, {"Ada", "Lin"});
  walk(lin, 5000);
  await_sight(ada, {"Ada"});
  lin.call("room.chat", R"({"text":"far"})");
  walk(lin, 100);
  lin.call("room.chat", R"({"text":"near"})");
  EXPECT_EQ(ada.push("chat").at("text"), "near");

  Client& back = connect();
  back.resume(ada);
  await_sight(back, {"Ada", "Lin"});
  EXPECT_EQ(lin.refusal("room.act", R"({"do":"earn","throws":true})"), "game_error");
  lin.call("room.leave");
  await_sight(back, {"Ada"});
}

TEST_P(World, AFullOneOpensAnotherAndACharacterTakesWhatItHasAcross) {
  use_files(1, 1);
  Client& ada = walker("Ada");
  Client& lin = walker("Lin");
  const std::string other = text_of(lin.view().at("room"));
  EXPECT_NE(text_of(ada.view().at("room")), other);
  ada.call("room.act", earn);
  EXPECT_EQ(ada.view().at_pointer("/view/coins"), 1);
  walk(ada, 42);
  ada.call("room.leave");
  EXPECT_EQ(listed(ada), json(R"([{"name":"Ada","room":null,"character":{"at":[42,0],"coins":1}}])"));

  const std::string there = fmt::format(R"({{"game":"meadow","character":"Ada","room":"{}"}})", other);
  EXPECT_EQ(ada.refusal("world.enter", there), "room_full");
  lin.call("room.leave");
  ada.call("world.enter", there);
  EXPECT_EQ(ada.view().at_pointer("/view/coins"), 1);
}

TEST_P(World, AnEmptyOneSleepsAndIsStillThereAfterARestart) {
  Client& ada = walker("Ada");
  walk(ada, 1);
  ada.call("room.leave");
  const Json before = ada.view();
  stop();
  const Json after = walker("Lin").view();
  EXPECT_EQ(after.at("room"), before.at("room"));
  EXPECT_EQ(after.at("tick"), before.at("tick"));
}

TEST_P(World, ASecondLoginTakesTheCharacterOverWhereItStands) {
  const char* account = R"({"name":"ada","password":"open sesame"})";
  Client& first = guest();
  first.call("auth.register", account);
  first.call("character.create", named("Ada"));
  first.call("world.enter", entering("Ada"));
  first.call("room.act", earn);
  Client& second = connect();
  second.hello();
  second.call("auth.login", account);
  EXPECT_EQ(second.refusal("world.enter", entering("Ada")), "already_in_room");
  second.call("room.act", earn);
  await_sight(second, {"Ada"});
  EXPECT_EQ(listed(second).at(0).at_pointer("/character/coins"), 2);
}

TEST_P(World, ASecondCharacterDoesNotStepIntoTheSeatOfTheFirst) {
  const char* account = R"({"name":"ada","password":"open sesame"})";
  Client& first = guest();
  first.call("auth.register", account);
  for (const char* name : {"Ada", "Bea"}) first.call("character.create", named(name));
  const Json room = first.call("world.enter", entering("Ada")).at("room");
  stop();
  for (const std::string table : {"parlor_sessions", "parlor_places"}) database.connect()->run("DELETE FROM " + table);
  Client& second = connect();
  second.hello();
  second.call("auth.login", account);
  const std::string beside_ada = fmt::format(R"({{"game":"meadow","character":"Bea","room":"{}"}})", text_of(room));
  EXPECT_EQ(second.refusal("world.enter", beside_ada), "character_busy");
  EXPECT_NE(second.call("world.enter", entering("Bea")).at("room"), room);
  await_sight(second, {"Bea"});
}

TEST_P(World, AJournalIsReplayedUnderItsOwnFilesAndThenTheNewOnesApply) {
  Client& ada = walker("Ada");
  ada.call("room.act", earn);
  crash();
  use_files(3, 100);
  Client& back = connect();
  back.resume(ada);
  back.call("room.act", earn);
  EXPECT_EQ(back.view().at_pointer("/view/coins"), 101);
  crash();
  Client& again = connect();
  again.resume(back);
  EXPECT_EQ(again.call("room.view").at_pointer("/view/coins"), 101);
}

TEST_P(World, OneThatIsSetAsideFreesItsCharactersWithAllThatWasAcknowledged) {
  Client& ada = walker("Ada");
  ada.call("room.act", earn);
  crash();
  database.connect()->run("UPDATE parlor_rooms SET snapshot = 'spoilt'");
  Client& back = connect();
  EXPECT_EQ(back.resume(ada).at("room"), nullptr);
  back.call("world.enter", entering("Ada"));
  EXPECT_EQ(back.view().at_pointer("/view/coins"), 1);
}

}  // namespace
}  // namespace parlor::test
