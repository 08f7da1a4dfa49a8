#include "games/arpg/arpg.h"

#include <gmock/gmock.h>

#include "base/json.h"
#include "parlor/testkit.h"
#include "replication/view.h"
#include "support/arpg_tables.h"

namespace parlor::test::arpg_test {
namespace {

using namespace arpg;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::StartsWith;

/// A post stands still and never attacks first. A hound hunts.
const File still_monsters{"monsters.csv",
                          "id,name,mark,life,damage,cooldown,speed,notice,respawn,experience,gold,drop,drop_percent\n"
                          "post,Post,p,24,0,1000,0,0,50,15,7,jelly,100\n"
                          "hound,Hound,h,500,30,10,10,400,50,0,0,,0\n"};

/// One instance on a small map, with a hero in seat 0.
class Field {
 public:
  explicit Field(const std::string& map, const std::function<void(Character&)>& prepare = {})
      : rules_(rules_of<Arpg>(arpg_files({{"map.txt", map}, still_monsters, {"world.csv", world}}))),
        table_(match::RoomSpec(rules_, encode(Arpg::Options{}).node()), "r", Random::from_number(1)) {
    enter(1, prepare);
  }

  void enter(int member, const std::function<void(Character&)>& prepare = {}) {
    auto character = decode<Character>(rules_->create_character(encode(Arpg::Creation{}).node()).node());
    if (prepare) prepare(character);
    const std::string name = std::to_string(member);
    apply(member, match::Join{.who = {name, name}, .policy = {}, .stay = match::Stay{member, encode(character), name}});
  }

  void apply(int member, const match::Action& action) {
    const match::Effects effects = table_.apply({table_.data().time, static_cast<MemberId>(member), action});
    for (const auto& event : effects.events) kills.push_back(to_json(event.data.node()));
  }

  void run(int ticks, Vec move = {}) {
    match::Tick tick{std::vector<std::vector<match::ControlChange>>(ticks)};
    tick.steps.front() = {{0, encode(Arpg::Control{move}), 0}};
    apply(0, tick);
  }

  /// The refusal's code.
  std::string act(const Arpg::Command& command) {
    const match::Act action{encode(command)};
    const Verdict refusal = table_.check({table_.data().time, 1, action});
    if (!refusal) apply(1, action);
    return refusal.value_or(Refusal{}).code;
  }

  State state() const { return decode<State>(table_.save_match().node()); }
  Character hero(Seat seat = 0) const { return state().heroes.at(seat)->character; }
  std::string bag() const { return to_json(encode(hero().bag).node()); }
  std::vector<int> lives() const {
    std::vector<int> lives;
    for (const Monster& monster : state().monsters) lives.push_back(monster.life);
    return lives;
  }

  std::vector<std::string> kills;

 private:
  static constexpr const char* world = "seats,gold,weapon\n4,100,wooden_sword";

  std::shared_ptr<const Rules> rules_;
  match::RoomState table_;
};

TEST(Arpg, AHeroSlidesAlongWallsAndStaysOnTheMap) {
  Field field("@.#\n..#\n");
  field.run(1, {100, 100});
  EXPECT_EQ(field.hero().at, (Vec{64, 64}));
  field.run(30, {100, 0});
  EXPECT_EQ(field.hero().at, (Vec{164, 64}));
  field.run(1, {100, 100});
  EXPECT_EQ(field.hero().at, (Vec{164, 78}));
  field.run(30, {-100, -100});
  EXPECT_EQ(field.hero().at, (Vec{38, 36}));
}

TEST(Arpg, AWalkGoesStraightAtFullSpeedUntilAControlTakesOver) {
  Field field("@.....................\n.#....................\n......................\n");
  EXPECT_EQ(field.act(Walk{{150, 150}}), "blocked");
  EXPECT_EQ(field.act(Walk{{250, 250}}), "blocked");
  EXPECT_EQ(field.act(Walk{{INT32_MAX, INT32_MIN}}), "blocked");
  EXPECT_EQ(field.act(Walk{{1251, 50}}), "out_of_range");
  EXPECT_EQ(field.act(Walk{{95, 50}}), "");
  field.run(5);
  EXPECT_EQ(field.hero().at, (Vec{95, 50}));
  field.act(Walk{{1000, 50}});
  field.run(2);
  field.run(1, {100, 0});
  field.run(2);
  EXPECT_EQ(field.hero().at, (Vec{155, 50}));
}

TEST(Arpg, AKillBringsLootAndLevelsAndTheMonsterRespawns) {
  Field field("@p");
  for (int blow = 0; blow < 3; ++blow) {
    EXPECT_EQ(field.act(Cast{"slash"}), "");
    field.run(9);
    EXPECT_EQ(field.act(Cast{"slash"}), "on_cooldown");
    field.run(1);
  }
  EXPECT_THAT(field.kills, ElementsAre(R"({"monster":"post","experience":15,"gold":7,"item":"jelly"})"));
  EXPECT_EQ(field.act(Cast{"slash", first_monster}), "no_target");
  field.run(39);
  field.apply(0, match::Resume{});  // so leaving and coming back brings no new prey
  EXPECT_THAT(field.lives(), ElementsAre(0));
  field.run(1);
  EXPECT_THAT(field.lives(), ElementsAre(24));

  field.act(Cast{"quake"});
  field.act(Cast{"slash"});
  const Character hero = field.hero();
  EXPECT_EQ(std::tuple(hero.level, hero.life, hero.mana, hero.gold, hero.looted), std::tuple(2, 120, 60, 114, 22));
  EXPECT_EQ(field.bag(), R"([["wooden_sword",1],["jelly",2]])");
}

TEST(Arpg, ASkillNeedsATargetInRangeAndInTheClearAndMana) {
  Field field("@.p..........p\n#.............\np.............\n", [](Character& hero) { hero.mana = 19; });
  EXPECT_EQ(field.act(Cast{"sneeze"}), "no_such_skill");
  EXPECT_EQ(field.act(Cast{"quake"}), "no_mana");
  EXPECT_EQ(field.act(Cast{"slash"}), "no_target");
  EXPECT_EQ(field.act(Cast{"slash", first_monster}), "out_of_range");
  EXPECT_EQ(field.act(Cast{"bolt", first_monster + 2}), "blocked");
  for (const EntityId target : {0U, first_monster + 1, first_monster + 3, UINT32_MAX})
    EXPECT_EQ(field.act(Cast{"bolt", target}), "no_target") << target;
  EXPECT_EQ(field.act(Cast{"heal", first_monster}), "no_target");
  EXPECT_EQ(field.act(Cast{"heal", 1}), "no_target");
}

TEST(Arpg, AProjectileTakesTimeAndGoesWithItsCaster) {
  Field field("p.....@..p");
  field.enter(2);
  EXPECT_EQ(field.act(Cast{"bolt"}), "");
  EXPECT_EQ(field.hero().mana, 44);
  field.run(4);
  EXPECT_THAT(field.lives(), ElementsAre(24, 24));
  field.run(1);
  EXPECT_THAT(field.lives(), ElementsAre(24, 10));
  field.run(15);
  EXPECT_EQ(field.act(Cast{"bolt"}), "");
  field.apply(1, match::Leave{});
  field.apply(0, match::Tick{std::vector<std::vector<match::ControlChange>>(10)});
  EXPECT_TRUE(field.kills.empty());
}

TEST(Arpg, AnAreaHitsAroundItsTargetAndAHealStopsAtFullLife) {
  Field field("@..p.pp", [](Character& hero) { hero.life = 10; });
  field.enter(2, [](Character& hero) { hero.life = 90; });
  EXPECT_EQ(field.act(Cast{"quake", first_monster}), "");
  EXPECT_THAT(field.lives(), ElementsAre(4, 4, 24));
  EXPECT_EQ(field.act(Cast{"heal", 1}), "");
  EXPECT_EQ(std::pair(field.hero(0).life, field.hero(1).life), std::pair(10, 100));
}

TEST(Arpg, AMonsterChasesAndKillsAHeroWhoComesBackAtAStart) {
  Field field("@.......h", [](Character& hero) { hero.armor = "leather_armor"; });
  field.run(200);
  EXPECT_FALSE(field.state().monsters[0].foe);
  EXPECT_NE(field.state().monsters[0].at, (Vec{850, 50}));
  while (field.hero().life == 100) field.run(1, {100, 0});
  EXPECT_EQ(field.hero().life, 72);
  while (field.hero().life > 0) field.run(1);

  const Vec grave = field.hero().at;
  EXPECT_EQ(field.act(Cast{"heal"}), "dead");
  EXPECT_EQ(field.act(Walk{{50, 50}}), "dead");
  field.run(59, {-100, 0});
  EXPECT_EQ(field.hero().at, grave);
  field.run(1);
  const Character hero = field.hero();
  EXPECT_EQ(std::tuple(hero.at, hero.life, hero.gold), std::tuple(Vec{50, 50}, 100, 100));
}

TEST(Arpg, AMonsterGivesUpAtTheEdgeOfItsTerritory) {
  Field field("h..@..............");
  field.run(5);
  EXPECT_EQ(field.state().monsters[0].foe, 0);
  field.run(200, {100, 0});
  EXPECT_FALSE(field.state().monsters[0].foe);
  EXPECT_TRUE(within(field.state().monsters[0].at, {50, 50}, 200));
}

TEST(Arpg, TheShopChangesGoldAndItemsTogether) {
  Field field("@p");
  EXPECT_EQ(field.act(Buy{"iron_sword", 3}), "no_gold");
  EXPECT_EQ(field.act(Buy{"jelly"}), "not_for_sale");
  EXPECT_EQ(field.act(Buy{"iron_sword", 2}), "");
  EXPECT_EQ(field.act(Equip{"iron_sword"}), "");
  field.act(Cast{"slash"});
  EXPECT_THAT(field.lives(), ElementsAre(10));
  EXPECT_EQ(field.act(Sell{"iron_sword", 3}), "not_owned");
  EXPECT_EQ(field.act(Sell{"iron_sword"}), "");
  EXPECT_EQ(field.hero().weapon, "iron_sword");
  EXPECT_EQ(field.act(Sell{"iron_sword"}), "");
  EXPECT_EQ(field.hero().weapon, std::nullopt);
  EXPECT_EQ(field.hero().gold, 60);
  EXPECT_EQ(field.bag(), R"([["wooden_sword",1]])");
}

TEST(Arpg, AFullPurseAndAFullBagTakeNoMore) {
  Field field("@p", [](Character& hero) {
    hero.gold = max_gold - 3;
    hero.add("jelly", max_count);
    while (hero.bag.size() < max_stacks) hero.add("gone_" + std::to_string(hero.bag.size()), 1);
  });
  EXPECT_EQ(field.act(Buy{"iron_sword"}), "bag_full");
  EXPECT_EQ(field.act(Buy{"wooden_sword", max_count}), "bag_full");
  EXPECT_EQ(field.act(Sell{"jelly"}), "purse_full");
  EXPECT_EQ(field.act(Sell{"gone_2"}), "no_such_item");
  EXPECT_EQ(field.act(Equip{"jelly"}), "not_wearable");
  field.act(Cast{"quake"});
  field.act(Cast{"slash"});
  EXPECT_THAT(field.kills, ElementsAre(R"({"monster":"post","experience":15,"gold":3,"item":null})"));
  EXPECT_EQ(field.hero().looted, 3);
}

TEST(Arpg, TheLairsNearAPointIncludeAllThatCanReachIt) {
  const Land land(read_tables(arpg_files()));
  Random random = Random::from_number(1);
  for (int round = 0; round < 500; ++round) {
    const Vec at{random.below(land.map.size().x), random.below(land.map.size().y)};
    for (int lair = 0; lair < std::ssize(land.lairs()); ++lair) {
      if (!within(at, land.lairs()[lair].at, territory + max_range)) continue;
      ASSERT_EQ(std::ranges::count(land.lairs_near(at), lair), 1) << at.x << ' ' << at.y;
    }
  }
}

std::string complaint(const File& file) {
  try {
    read_tables(arpg_files({file}));
    return "";
  } catch (const BadValue& error) {
    return error.what();
  }
}

std::string complaint(const std::string& name, const std::string& before, const std::string& after) {
  const Files files = arpg_files();
  File file = *std::ranges::find(files, name, &File::name);
  file.text.replace(file.text.find(before), before.size(), after);
  return complaint(file);
}

TEST(ArpgTables, AWrongOneIsRefusedWithFileLineAndCause) {
  EXPECT_EQ(complaint("items.csv", "40,20", "40,41"), "items.csv:3: resale: expected 0 to 40, not 41");
  EXPECT_EQ(complaint("items.csv", "iron_sword", "Wooden_Sword"),
            "items.csv:3: id: an earlier row is wooden_sword too");
  EXPECT_THAT(complaint("items.csv", "iron_sword", "iron sword"), StartsWith("items.csv:3: id: expected"));
  EXPECT_EQ(complaint("monsters.csv", "jelly", "jam"),
            "monsters.csv:2: drop: items.csv has no such id; for none, leave the cell empty");
  EXPECT_EQ(complaint("monsters.csv", ",w,", ",S,"), "monsters.csv:3: mark: an earlier row has s too");
  EXPECT_EQ(complaint("skills.csv", "160", "801"), "skills.csv:2: range: expected 0 to 800, not 801");
  EXPECT_THAT(complaint("levels.csv", "3,100", "3,30"), StartsWith("levels.csv:4: experience: expected 31 to"));
  EXPECT_THAT(complaint("world.csv", "wooden_sword", "jelly"), StartsWith("world.csv:2: weapon:"));
  EXPECT_EQ(complaint({"map.txt", "@..\n\n..\n"}), "map.txt:3: this row has 2 tiles, and the first has 3");
  EXPECT_THAT(complaint({"map.txt", "@.\n.x\n"}), StartsWith("map.txt:2: character 2 is not"));
  EXPECT_THAT(complaint({"map.txt", "@" + std::string(256, '.')}), HasSubstr("at most 256 by 256"));
  EXPECT_THAT(complaint({"map.txt", ""}), HasSubstr("no @"));
}

TEST(ArpgTables, AMapFromNotepadIsTheSameMap) {
  EXPECT_THAT(read_tables(arpg_files({{"map.txt", "\xef\xbb\xbf\r\n@S \r\n#.\r\n\r\n"}})).map.rows,
              ElementsAre("@s", "#."));
}

TEST(ArpgTables, TheLargestFitOneAnswer) {
  const std::string id(16, 'i');
  const std::string name(60, 'n');
  constexpr int most = 1'000'000;
  const Tables tables{.world = {most, most, id},
                      .map = {{256, std::string(256, '.')}},
                      .levels = {100, Level{100, most, most, most, most}},
                      .skills = {8, Skill{id, name, Effect::projectile, most, most, most, most, most}},
                      .items = {100, Item{id, name, ItemKind::weapon, most, most, most}},
                      .monsters = {26, Species{id, name, "m", most, most, most, 50, 800, most, most, most, id, 100}}};
  EXPECT_LE(encode(tables).size(), max_game_data_bytes);
}

testkit::Plan<Arpg> plan() {
  const auto propose = [](const Character& hero, Seat, Random& random) -> Arpg::Command {
    const std::string item = std::array{"iron_sword", "wooden_sword", "jelly", "leather_armor"}.at(random.below(4));
    switch (random.below(8)) {
      case 0: return Walk{hero.at + direction(random.below(full_turn), 300)};
      case 1: return Buy{item, random.below(3)};
      case 2: return Sell{item, random.below(3)};
      case 3: return Equip{item};
      default: return Cast{std::array{"slash", "bolt", "quake", "heal"}.at(random.below(4))};
    }
  };
  const auto steer = [](const Character&, Seat, Random& random) {
    return Arpg::Control{direction(random.below(full_turn), full_stick)};
  };
  const auto reshuffle = [](State& state, Viewer viewer, Random& random) {
    for (Seat seat = 0; seat < std::ssize(state.heroes); ++seat) {
      if (seat == viewer || !state.heroes[seat]) continue;
      Character& hero = state.heroes[seat]->character;
      hero.gold = hero.mana = hero.experience = random.below(1000);
      hero.bag = {{"jelly", random.below(max_count)}};
      hero.weapon = hero.armor = std::to_string(random.below(1000));
    }
  };
  return {.propose = propose, .steer = steer, .reshuffle = reshuffle, .playouts = 4, .inputs_per_playout = 250};
}

const Files small_world =
    arpg_files({{"map.txt", "s...w\n.@#..\n..s.k\n"}, {"world.csv", "seats,gold,weapon\n4,90,wooden_sword"}});

TEST(Arpg, PassesTheTestKit) {
  const testkit::Report report = testkit::run<Arpg>(plan(), small_world);
  EXPECT_EQ(report.failure, "");
  EXPECT_GT(report.commands_applied, 20);
  EXPECT_GT(report.commands_refused, 20);
}

struct Boastful : Arpg {
  using Arpg::Arpg;
  static void show(const State& state, Scene<Entity>& scene) {
    for (Seat seat = 0; seat < std::ssize(state.heroes); ++seat) {
      if (!state.heroes[seat]) continue;
      scene.show(seat, {}, {.level = character(state, seat).gold});
      scene.look(seat, {});
    }
  }
};

TEST(Arpg, TheTestKitFindsASecretInAnEntity) {
  EXPECT_THAT(testkit::run<Boastful>(plan(), small_world).failure, StartsWith("an entity changed"));
}

}  // namespace
}  // namespace parlor::test::arpg_test
