#include "games/arpg/arpg.h"

#include <gmock/gmock.h>

#include <boost/algorithm/string/replace.hpp>

#include "parlor/rules_of.h"
#include "support/arpg_tables.h"
#include "support/server_fixture.h"

namespace parlor::test::arpg_test {
namespace {

class ArpgWorld : public ServerTest {
 protected:
  void use(const Files& changed) { games.insert_or_assign("arpg", rules_of<arpg::Arpg>(arpg_files(changed))); }

  static Client& enter(Client& client, std::string_view name) {
    client.call("character.create", fmt::format(R"({{"game":"arpg","name":"{}"}})", name));
    client.call("world.enter", fmt::format(R"({{"game":"arpg","character":"{}"}})", name));
    client.push("tick");
    return client;
  }
};

Json hero_of(const Client& client) { return client.view().at("view"); }

TEST_F(ArpgWorld, ANewPlayerEarnsABetterSwordAndHasItAfterACrash) {
  const char* account = R"({"name":"ada","password":"open sesame"})";
  Client& ada = connect();
  ada.hello();
  ada.call("auth.register", account);
  enter(ada, "Ada");
  Client& lin = enter(guest(), "Lin");

  ada.send(R"([2,"room.control",[1,0,{"move":[100,0]}]])");
  const Json there = json("[1170,1150]");
  while (!lin.entities.contains(0) || json_of(lin.entities[0].node()).at(2) != there) lin.next();
  while (ada.refusal("room.act", R"({"do":"buy","item":"iron_sword","count":1})") == "no_gold") {
    for (const char* skill : {"slash", "bolt", "quake"})
      ada.refusal("room.act", fmt::format(R"({{"do":"cast","skill":"{}"}})", skill));
    ada.push("tick");
  }
  EXPECT_EQ(ada.push("event").at_pointer("/data/monster"), "slime");
  ada.call("room.act", R"({"do":"equip","item":"iron_sword"})");
  EXPECT_LT(ada.view().at("tick").to_number<int>(), 30 * arpg::tick_rate);
  const Json before = hero_of(ada);

  crash();
  Client& back = connect();
  back.hello();
  back.call("auth.login", account);
  const Json after = back.call("room.view").at("view");
  EXPECT_EQ(after.at("weapon"), "iron_sword");
  EXPECT_EQ(after.at_pointer("/bag/0"), before.at_pointer("/bag/0"));
  EXPECT_GE(after.at("looted").to_number<int>(), 30);
}

TEST_F(ArpgWorld, BadInputIsRefusedAndChangesNothing) {
  use({{"map.txt", "@#.\n...\n...\n...\n...\n...\ns..\n"},
       {"skills.csv",
        "id,name,effect,power,range,radius,mana,cooldown\n"
        "slash,Slash,strike,4,160,0,0,10\n"
        "rest,Rest,heal,1,0,0,0,100000\n"}});
  Client& ada = enter(guest(), "Ada");
  ada.call("room.act", R"({"do":"cast","skill":"rest"})");
  const auto settled = [&] {
    Json hero = ada.call("room.view").at("view");
    hero.at("cooldowns").as_array().pop_back();  // it counts down
    return hero;
  };
  const Json before = settled();

  for (const auto& [command, code] : std::vector<std::pair<const char*, const char*>>{
           {R"({"do":"buy","item":"wooden_sword","count":-1})", "bad_count"},
           {R"({"do":"buy","item":"wooden_sword","count":0})", "bad_count"},
           {R"({"do":"buy","item":"wooden_sword","count":429496730})", "bad_count"},
           {R"({"do":"buy","item":"wooden_sword","count":4294967297})", "bad_argument"},
           {R"({"do":"buy","item":"wooden_sword","count":0.5})", "bad_argument"},
           {R"({"do":"sell","item":"wooden_sword","count":-2147483648})", "bad_count"},
           {R"({"do":"sell","item":"wooden_sword","count":2})", "not_owned"},
           {R"({"do":"sell","item":"iron_sword","count":1})", "not_owned"},
           {R"({"do":"equip","item":"iron_sword"})", "not_owned"},
           {R"({"do":"equip","item":"excalibur"})", "no_such_item"},
           {R"({"do":"cast","skill":"slash","target":10000})", "out_of_range"},
           {R"({"do":"cast","skill":"rest"})", "on_cooldown"},
           {R"({"do":"walk","to":[250,50]})", "blocked"},
       }) {
    EXPECT_EQ(ada.refusal("room.act", command), code) << command;
  }
  ada.send(R"([2,"room.control",[1,0,{"move":[1000,0]}]])");
  EXPECT_EQ(ada.push("error").at("code"), "bad_argument");
  ada.send(R"([2,"room.control",[2,0,{"move":[100,0]}]])");
  while (ada.push("tick").at(2) != 2) {
  }
  EXPECT_EQ(settled(), before);
}

TEST_F(ArpgWorld, NobodyIsSentWhatIsOutOfSightOrInAnothersBag) {
  use({{"map.txt", "@@" + std::string(20, '.') + "@s"}});
  Client& ada = enter(guest(), "Ada");
  Client& lin = enter(guest(), "Lin");
  Client& far = enter(guest(), "Faraway");
  far.call("room.chat", R"({"text":"unheard"})");
  lin.call("room.act", R"({"do":"sell","item":"wooden_sword","count":1})");
  lin.call("room.act", R"({"do":"walk","to":[250,50]})");
  ada.unread_pushes.clear();

  std::string received;
  while (!ada.entities.contains(1) || json_of(ada.entities[1].node()).at(2) != json("[250,50]"))
    received += testing::PrintToString(ada.next());
  EXPECT_THAT(received, testing::Not(testing::ContainsRegex("Faraway|slime|unheard|bag|gold")));
  EXPECT_EQ(ada.entities.size(), 2);
  EXPECT_EQ(json_of(ada.entities[1].node()), json(R"(["hero","Lin",[250,50],100,100,1,null,true])"));
}

TEST_F(ArpgWorld, AfterNewTablesTheFirstCommandMeetsAWorldThatFitsThem) {
  use({{"map.txt", "@sss"}});
  Client& ada = enter(guest(), "Ada");
  enter(guest(), "Lin");  // whom the world waits for, so that no tick comes first
  crash();
  use({{"map.txt", "#.@"}});
  Client& back = connect();
  back.resume(ada);
  EXPECT_EQ(back.refusal("room.act", R"({"do":"cast","skill":"bolt","target":10002})"), "no_target");
  EXPECT_EQ(hero_of(back).at("at"), json("[250,50]"));
  EXPECT_EQ(back.call("arpg.tables").at_pointer("/map/rows"), json(R"(["#.@"])"));
}

TEST_F(ArpgWorld, OnlyAGuestsHeroIsMarked) {
  Client& ada = guest();
  ada.call("auth.register", R"({"name":"ada","password":"open sesame"})");
  enter(ada, "Ada");
  const Client& lin = enter(guest(), "Lin");
  EXPECT_EQ(json_of(lin.entities.at(0).node()).at(7), false);
  EXPECT_EQ(json_of(lin.entities.at(1).node()).at(7), true);
}

TEST_F(ArpgWorld, AJournalOfFormat5IsReplayedWithTheRowsThatAreNowSkipped) {
  Files files = arpg_files();
  std::string& items = std::ranges::find(files, "items.csv", &File::name)->text;
  items = "note," + boost::replace_all_copy(items, "\n", "\n,") + "\n## new,stick,Stick,weapon,1,1,0,true\n";
  Files as_released = files;
  for (File& file : as_released) file.is_of_format_5 = true;
  games.insert_or_assign("arpg", rules_of<arpg::Arpg>(as_released));
  Client& ada = enter(guest(), "Ada");
  ada.call("room.act", R"({"do":"buy","item":"stick","count":1})");
  crash();

  games.insert_or_assign("arpg", rules_of<arpg::Arpg>(files));
  Client& back = connect();
  back.resume(ada);
  EXPECT_EQ(back.call("room.view").at("view").at("bag").as_array().back(), json(R"(["stick",1])"));
  EXPECT_EQ(back.refusal("room.act", R"({"do":"buy","item":"stick","count":1})"), "no_such_item");
}

}  // namespace
}  // namespace parlor::test::arpg_test
