#include "games/jungle/jungle.h"

#include <gtest/gtest.h>

#include "match/room_state.h"
#include "parlor/testkit.h"

namespace parlor::test::jungle_test {
namespace {

using namespace jungle;

constexpr Angle east = 0;
constexpr Angle west = full_turn / 2;

/// A duel whose countdown has just ended.
class Duel {
 public:
  explicit Duel(Jungle::Options options = {}, std::uint64_t seed = 1)
      : table(match::RoomSpec(rules_of<Jungle>(), encode(options).node()), "r", Random::from_number(seed)) {
    table.apply(
        {.action = match::SeatGroup{.players = {{1, {"blue", "Blue"}, {}}, {2, {"red", "Red"}, {}}}, .rated = true}});
    while (view().countdown > 0) run(1);
  }

  void run(int ticks, const Control& blue = {}, const Control& red = {}, int blues_lag = 0) {
    match::Tick tick{std::vector<std::vector<match::ControlChange>>(ticks)};
    tick.steps.front() = {{0, encode(blue), blues_lag}, {1, encode(red), 0}};
    table.apply({table.data().time, 0, tick});
  }

  /// Takes both to a clear lane along the wall, 18 m apart less `closer` strides.
  void go_to_lane(int closer) {
    run(60, {.move = {0, 100}}, {.move = {0, 100}});
    run(closer, {.move = {100, 0}});
  }

  std::string attack(int damage) {
    const match::Input input{table.data().time, 1, match::Act{encode(Jungle::Command(Attack{damage}))}};
    const Verdict refusal = table.check(input);
    if (!refusal) table.apply(input);
    return refusal.value_or(Refusal{}).code;
  }

  Jungle::View view() const { return decode<Jungle::View>(table.view(std::nullopt).node()); }

  match::RoomState table;
};

TEST(Jungle, CountsDownThreeSecondsInWhichNobodyMovesOrShoots) {
  Duel duel;
  EXPECT_EQ(duel.table.data().time, 3000);
  const Vec start = duel.view().archers[0].at;
  duel.table.apply({3000, 0, match::Resume{}});
  for (const int seconds : {3, 2, 1}) {
    EXPECT_EQ(duel.view().countdown, seconds);
    duel.run(tick_rate, {.move = {100, 0}, .fire = true});
  }
  EXPECT_EQ(duel.view().archers[0].at, start);
  EXPECT_TRUE(duel.view().arrows.empty());
}

TEST(Jungle, NoControlMovesFurtherThanAStrideOrIntoAnObstacle) {
  Random random = Random::from_number(1);
  Archer archer{.at = {-9000, 0}};
  Control control;
  for (int step = 0; step < 100'000; ++step) {
    if (step % 20 == 0) control = {.move = {random.below(201) - 100, random.below(201) - 100}, .at = Vec{}};
    const Vec before = archer.at;
    advance(archer, control);
    ASSERT_TRUE(within(before, archer.at, stride + 2)) << step;
    ASSERT_EQ(archer.at, inside_walls(archer.at));
    for (const auto& [center, radius] : obstacles) ASSERT_FALSE(within(archer.at, center, radius + archer_radius - 4));
  }
}

TEST(Jungle, AControlOutOfRangeIsRefused) {
  for (const Control& control : {Control{.move = {101, 0}}, {.move = {0, INT32_MIN}}, {.aim = -1}, {.aim = full_turn}})
    EXPECT_THROW(Jungle::vet(control), BadValue);
}

TEST(Jungle, AClaimedPositionOrHitIsIgnoredUnlessTheMatchIsReported) {
  Duel duel;
  const Vec start = duel.view().archers[0].at;
  duel.run(1, {.at = Vec{5000, 0}});
  EXPECT_EQ(duel.view().archers[0].at, start);
  EXPECT_EQ(duel.attack(10), "not_reported");
  EXPECT_TRUE(duel.table.data().rated);
}

TEST(Jungle, HoldingFireLoosesTwoArrowsASecondThatDoTenToNineteen) {
  Duel duel;
  duel.go_to_lane(80);
  int hits = 0;
  const std::int64_t start = duel.table.data().tick;
  for (int before = full_hit_points; before > 0;) {
    duel.run(1, {.aim = east, .fire = true});
    const int damage = before - duel.view().hit_points[1];
    before -= damage;
    if (damage > 0) ++hits;
    if (damage > 0 && before > 0) {
      EXPECT_TRUE(damage >= 10 && damage <= 19) << damage;
    }
  }
  EXPECT_EQ((duel.table.data().tick - start) / reload_ticks, hits - 1);
  EXPECT_EQ(encode(duel.table.data().result), encode(Result{{0}, "knockout"}));
}

TEST(Jungle, ObstaclesAndDistanceStopArrows) {
  Duel behind_rock;
  behind_rock.run(30, {.move = {100, 0}}, {.move = {-100, 0}});
  behind_rock.run(60, {.aim = east, .fire = true}, {.aim = west, .fire = true});
  Duel far_apart;
  far_apart.go_to_lane(1);
  far_apart.run(30, {.move = {-100, 0}});
  far_apart.run(60, {.aim = east, .fire = true}, {.aim = west, .fire = true});
  for (const Duel* duel : {&behind_rock, &far_apart}) EXPECT_EQ(duel->view().hit_points, (std::array{200, 200}));
}

TEST(Jungle, AnArrowMeetsItsTargetWhereTheShooterSawIt) {
  for (const int lag : {0, max_lag}) {
    Duel duel;
    duel.go_to_lane(85);
    const Control dodge{.move = {0, -100}};
    duel.run(4, {}, dodge);
    duel.run(10, {.aim = east, .fire = true}, dodge, lag);
    EXPECT_EQ(duel.view().hit_points[1] < full_hit_points, lag > 0);
  }
}

TEST(Jungle, AfterThreeMinutesTheHealthierWins) {
  Duel even;
  even.run(180 * tick_rate);
  EXPECT_EQ(encode(even.table.data().result), encode(Result{{}, "time"}));
  Duel uneven;
  uneven.go_to_lane(80);
  uneven.run(1, {}, {.aim = west, .fire = true});
  uneven.run(180 * tick_rate);
  EXPECT_EQ(encode(uneven.table.data().result), encode(Result{{1}, "time"}));
}

TEST(Jungle, AReportedMatchBelievesPosesAndAttacksAndIsUnrated) {
  Duel duel({.reported = true});
  EXPECT_EQ(duel.table.data().time, 4000);
  EXPECT_FALSE(duel.table.data().rated);
  duel.run(30, {.aim = east, .fire = true, .at = Vec{8000, 0}});
  EXPECT_EQ(duel.view().archers[0].at, (Vec{8000, 0}));
  for (const int damage : {0, -5, 21}) EXPECT_EQ(duel.attack(damage), "bad_damage");
  for (int hit = 0; hit < 10; ++hit) EXPECT_EQ(duel.attack(hit == 0 ? 19 : 20), "");
  EXPECT_EQ(duel.view().hit_points[1], 1);
  EXPECT_EQ(duel.attack(1), "");
  EXPECT_EQ(duel.table.data().result->winners, std::vector{0});
}

TEST(Jungle, AHigherBotKnocksOutALowerOne) {
  for (int level = 2; level <= max_bot_level; ++level) {
    Duel duel({}, level);
    BotTurn blue{.seat = 0, .level = level - 1, .random = Random::from_number(1)};
    BotTurn red{.seat = 1, .level = level, .random = Random::from_number(2)};
    while (duel.table.ticking()) duel.run(3, Jungle::bot(duel.view(), blue), Jungle::bot(duel.view(), red));
    EXPECT_EQ(encode(duel.table.data().result), encode(Result{{1}, "knockout"})) << "level " << level;
  }
}

TEST(Jungle, PassesTheTestKit) {
  for (const bool reported : {false, true}) {
    const testkit::Report report = testkit::run<Jungle>({
        .options = {reported},
        .propose = [](const Jungle::View&, Seat, Random& random) -> Jungle::Command {
          return Attack{random.below(25)};
        },
        .playouts = 2,
        .inputs_per_playout = 500,
    });
    EXPECT_EQ(report.failure, "");
    EXPECT_EQ(report.commands_applied > 0, reported);
  }
}

}  // namespace
}  // namespace parlor::test::jungle_test
