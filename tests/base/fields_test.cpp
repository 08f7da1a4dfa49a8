#include <gmock/gmock.h>

#include "base/compact_type.h"
#include "base/json.h"
#include "base/numbers.h"
#include "base/rerun.h"
#include "parlor/rules_of.h"
#include "support/lua_table.h"

namespace parlor::test::fields_test {
namespace {

using testing::ElementsAre;

constexpr double infinity = std::numeric_limits<double>::infinity();

struct Unit {
  static constexpr bool packed = true;
  float x = 0;
  Rounded<100> y;
};
PARLOR_FIELDS(Unit, x, y)

struct Wait {
  static constexpr std::string_view name = "wait";
};
struct Move {
  static constexpr std::string_view name = "move";
  double speed = 0;
};
PARLOR_FIELDS(Move, speed)

struct Army {
  std::vector<Unit> units;
  std::map<std::string, std::optional<double>> scores;
  std::variant<Wait, Move> order;
  std::vector<bool> flags;
};
PARLOR_FIELDS(Army, units, scores, order, flags)

std::string failure_in(const std::function<void()>& work) {
  try {
    work();
    return "";
  } catch (const BadValue& error) {
    return error.what();
  }
}

Army army_with(const std::function<void(Army&)>& change) {
  Army army{std::vector<Unit>(4), {{"red", 0.0}}, Move(), {true}};
  change(army);
  return army;
}

TEST(Reals, OneThatIsNotFiniteIsRefusedWithItsPath) {
  const auto failure_with = [](const auto& change) { return failure_in([&] { encode(army_with(change)); }); };
  EXPECT_EQ(failure_with([](Army& army) { army.units[3].x = std::nanf(""); }), "units[3].x is not a finite number");
  EXPECT_EQ(failure_with([](Army& army) { army.units[0].y = -infinity; }), "units[0].y is not a finite number");
  EXPECT_EQ(failure_with([](Army& army) { army.scores["red"] = infinity; }), "scores.red is not a finite number");
  EXPECT_EQ(failure_with([](Army& army) { army.order = Move{infinity}; }), "order.speed is not a finite number");
  EXPECT_EQ(failure_with([](Army& army) { army.units[1].y = 1.1e13; }),
            "units[1].y is more than 10^15 steps of its precision from zero");
  EXPECT_EQ(failure_in([] { encode(infinity); }), "the value is not a finite number");
}

TEST(Reals, AClientCannotMakeAnInfinityOutOfAFiniteNumber) {
  EXPECT_EQ(failure_in([] { decode<Unit>(from_json("[1e300,0]").node()); }), "expected a number that fits a float");
  EXPECT_NE(failure_in([] { decode<Unit>(from_json("[0,1e308]").node()); }), "");
}

TEST(Rounded, HoldsTheNearestStepWithHalvesAwayFromZero) {
  EXPECT_EQ(to_json(encode(std::vector<Rounded<100>>{1.234, 0.125, -0.125, -0.001, 1e13}).node()),
            "[1.23,0.13,-0.13,0,10000000000000]");
  EXPECT_EQ(decode<Rounded<4>>(encode(0.3).node()), 0.25);
  EXPECT_EQ(type_of<Rounded<100>>().kind, Type::Kind::real);
  EXPECT_EQ(type_of<Rounded<100>>().scale, 100);
}

TEST(Rounded, ItsStepsCanBeWorkedOutAgainUpToTheLimit) {
  for (const int scale : {1, 3, 10, 100, 1000, 65535, std::numeric_limits<int>::max()}) {
    for (auto steps = static_cast<std::int64_t>(max_steps) - 1000; steps <= static_cast<std::int64_t>(max_steps);
         ++steps)
      ASSERT_EQ(steps_in(static_cast<double>(steps) / scale, scale), steps) << scale;
  }
}

TEST(Fields, TwoValuesAreTheSameOnlyIfTheyAreEncodedAlike) {
  const std::vector<Army> armies{army_with([](Army&) {}),
                                 army_with([](Army& army) { army.units[2].y = 0.001; }),
                                 army_with([](Army& army) { army.units[2].y = 0.01; }),
                                 army_with([](Army& army) { army.units[2].x = -0.0F; }),
                                 army_with([](Army& army) { army.units.pop_back(); }),
                                 army_with([](Army& army) { army.scores["red"].reset(); }),
                                 army_with([](Army& army) { army.scores = {{"blue", 0.0}}; }),
                                 army_with([](Army& army) { army.order = Wait(); }),
                                 army_with([](Army& army) { army.order = Move{1}; }),
                                 army_with([](Army& army) { army.flags[0] = false; })};
  for (const Army& one : armies) {
    for (const Army& other : armies) EXPECT_EQ(detail::same_fields(one, other), encode(one) == encode(other));
  }
}

/// Seats 0 and 1 are one side, and 2 and 3 the other.
struct Sides {
  static constexpr Info info{.name = "sides", .seats = 4};
  struct Options {};
  struct State {
    double best = 0;
  };
  struct View {
    int side = 0;
  };
  static State setup(const Options&, Step&) { return {}; }
  static View view(const State&, Viewer viewer) { return {viewer.value_or(-2) / 2}; }
};
PARLOR_FIELDS(Sides::State, best)
PARLOR_FIELDS(Sides::View, side)

struct NoPlayers final : Seating {
  int seats() const override { return 4; }
  std::optional<SeatedPlayer> player(Seat /*seat*/) const override { return {}; }
};

TEST(Views, OneThatEqualsTheLastIsMarkedAsARepeat) {
  const auto rules = rules_of<Sides>();
  std::vector<std::pair<int, bool>> seen;
  rules->restore(encode(Sides::State()).node(), Reals::finite)
      ->views(std::vector<Viewer>{0, 1, 2, 3, std::nullopt}, NoPlayers(),
              [&](Node view, bool is_repeat) { seen.emplace_back(decode<Sides::View>(view).side, is_repeat); });
  using testing::Pair;
  EXPECT_THAT(seen, ElementsAre(Pair(0, false), Pair(0, true), Pair(1, false), Pair(1, true), Pair(-1, false)));
}

TEST(Reals, AStoredCommandThatOverflowsAFloatIsStillReplayed) {
  const Data large = encode(1e300);
  EXPECT_THROW(decode<float>(large.node()), BadValue);
  const Rerun rerun;
  EXPECT_EQ(decode<float>(large.node()), std::numeric_limits<float>::infinity());
}

struct Divider {
  static constexpr Info info{.name = "divider", .seats = 1};
  struct Options {};
  struct View {};
  struct State {
    std::vector<double> shares;
  };
  struct Divide {
    static constexpr std::string_view name = "divide";
    double by = 1;
  };
  using Command = std::variant<Divide>;

  static State setup(const Options& /*options*/, Step& /*step*/) { return {}; }
  static Verdict check(const State& /*state*/, Seat /*seat*/, const Command& /*command*/) { return {}; }
  static void apply(State& state, Seat /*seat*/, const Command& command, Step& /*step*/) {
    const double by = std::get<Divide>(command).by;
    state.shares.push_back(by == 0 ? infinity : 1 / by);
  }
  static View view(const State& /*state*/, Viewer /*viewer*/) { return {}; }
};
PARLOR_FIELDS(Divider::State, shares)
PARLOR_FIELDS(Divider::Divide, by)

TEST(Reals, ACommandThatMakesAnInfinityFailsButInAMatchOfFormat5) {
  test::LuaTable match(rules_of<Divider>());
  match.act(R"({"do":"divide","by":2})");
  match::SavedState stored = match.table.copy();
  EXPECT_THAT(failure_of([&] { match.act(R"({"do":"divide","by":0})"); }),
              testing::Optional(testing::HasSubstr("shares[1] is not a finite number")));

  stored.table.is_finite = false;
  match.table = match::RoomState(match.table.rules(), encode(stored).node());
  match.act(R"({"do":"divide","by":0})");
  const match::RoomState restored(match.table.rules(), match.table.save().node());
  EXPECT_THAT(decode<Divider::State>(restored.save_match().node()).shares, ElementsAre(0.5, infinity));
}

TEST(CompactType, IsAnyWhereAValueWouldNotSayWhatItHolds) {
  const Type packed{.kind = Type::Kind::record, .tag = "point", .packed = true};
  EXPECT_EQ(compact_type({.kind = Type::Kind::variant, .parts = {packed}}).kind, Type::Kind::any);

  const Type optional{.kind = Type::Kind::optional, .parts = {{Type::Kind::int32}}};
  Type type{.kind = Type::Kind::record, .fields = {{"left_out", optional}}, .omits_nulls = true};
  for (int depth = 1; depth < max_compact_depth - 1; ++depth) type = {.kind = Type::Kind::list, .parts = {type}};
  type = compact_type(type);
  while (type.kind == Type::Kind::list) type = Type(type.parts.front());
  EXPECT_EQ(type.kind, Type::Kind::any);
}

struct Tree {
  std::uint64_t hash = 0;
  Rounded<10> height;
  std::vector<Tree> branches;
};
PARLOR_FIELDS(Tree, hash, height, branches)

TEST(CompactType, HasAnyForWhatCompactPatchesCannotExpress) {
  EXPECT_EQ(to_json(describe_compact_type(compact_type(type_of<Tree>())).node()),
            R"({"kind":"record","fields":[{"name":"hash","type":{"kind":"any"}},)"
            R"({"name":"height","type":{"kind":"real","scale":10}},)"
            R"({"name":"branches","type":{"kind":"list","parts":[{"kind":"any"}]}}]})");
}

TEST(CompactType, IsReadAsItWasDescribedHoweverDeepItWas) {
  Type type = type_of<Army>();
  for (int depth = 0; depth < 2 * max_compact_depth; ++depth) {
    const Data described = describe_compact_type(compact_type(type));
    EXPECT_EQ(describe_compact_type(read_compact_type(described.node())), described);
    type = {.kind = Type::Kind::list, .parts = {type}};
  }
  EXPECT_THROW(read_compact_type(describe_compact_type(type).node()), BadValue);
}

}  // namespace
}  // namespace parlor::test::fields_test
