#include "parlor/testkit.h"

#include <gmock/gmock.h>

#include "games/lockstep/lockstep.h"
#include "games/relay/relay.h"
#include "match/room_state.h"
#include "support/meadow_game.h"
#include "support/probe_game.h"

namespace parlor::test {
namespace {

using testing::HasSubstr;

template <class Game>
std::string failure_of() {
  const auto propose = [](const Probe::View&, Seat, Random& random) {
    return std::array<Probe::Command, 3>{Count{}, Announce{}, Wait{500}}.at(random.below(3));
  };
  const auto reshuffle = [](Probe::State& state, Viewer viewer, Random& random) {
    for (Seat seat = 0; seat < std::ssize(state.secrets); ++seat) {
      if (seat != viewer) state.secrets[seat] = random.below(1'000'000);
    }
  };
  return testkit::run<Game>({.propose = propose, .reshuffle = reshuffle, .playouts = 2, .inputs_per_playout = 100})
      .failure;
}

struct Leaky : Probe {
  static View view(const State& state, Viewer viewer) { return Probe::view(state, viewer.value_or(0)); }
};

struct WithStatic : Probe {
  static void apply(State& state, Seat, const Command&, Step&) {
    static int calls = 0;
    state.rings = ++calls;
  }
};

/// C++ needs a cast for this mistake, and C# does not.
template <class State>
State& changeable(const State& state) {
  return const_cast<State&>(state);  // NOLINT(cppcoreguidelines-pro-type-const-cast)
}

struct SortingView : Probe {
  static View view(const State& state, Viewer viewer) {
    std::ranges::sort(changeable(state).counted);
    return Probe::view(state, viewer);
  }
};

struct CountingAwaits : Probe {
  static bool awaits(const State& state, Seat) { return ++changeable(state).rings > 0; }
};

struct PayingShow : Meadow {
  using Meadow::Meadow;
  static void show(const State& state, Scene<Entity>& scene) {
    for (std::optional<Walker>& walker : changeable(state).walkers) {
      if (walker) walker->coins = 1000;
    }
    Meadow::show(state, scene);
  }
};

TEST(TestKit, PassesSoundGames) {
  EXPECT_EQ(failure_of<Probe>(), "");
  EXPECT_EQ(testkit::run<relay::Relay>({.options = {4}, .playouts = 2}).failure, "");
}

TEST(TestKit, CatchesALeakAndGivesTheSeedAndInputs) {
  EXPECT_THAT(failure_of<Leaky>(),
              AllOf(HasSubstr("must not know"), HasSubstr("seed 1"), HasSubstr(R"("do":"ready")")));
}

TEST(TestKit, CatchesStateOutsideTheState) { EXPECT_THAT(failure_of<WithStatic>(), HasSubstr("twin")); }

TEST(TestKit, CatchesAChangeWhereTheStateMayOnlyBeRead) {
  EXPECT_THAT(failure_of<SortingView>(), HasSubstr("making a view changed the state"));
  EXPECT_THAT(failure_of<CountingAwaits>(), HasSubstr("awaits changed the state"));
  EXPECT_THAT(testkit::run<PayingShow>({.playouts = 1}, Meadow::files(4, 1)).failure,
              HasSubstr("show changed the state"));
}

/// A judge that counts the inputs which name the count so far.
struct CountingJudge {
  static constexpr Info info{.name = "counting", .frame_sync = true};
  struct Options {};
  struct State {
    int count = 0;
  };
  using View = FrameView;

  static State setup(const Options&, Step&) { return {1000}; }
  static void run_frame(State& state, const InputFrame& frame, Step& step) {
    for (const auto& [seat, data] : frame.inputs) {
      if (data == encode(state.count) && ++state.count == 1010) return step.finish({{seat}, "counted"});
    }
  }
};
PARLOR_FIELDS(CountingJudge::State, count)

struct JudgeWithStatic : CountingJudge {
  static void run_frame(State& state, const InputFrame&, Step&) {
    static int frames = 0;
    state.count = ++frames;
  }
};

TEST(TestKit, PlaysFramesWithTheInputsThatThePlanProposes) {
  const auto next_count = [](const CountingJudge::State& state, Seat, Random&) { return encode(state.count); };
  const testkit::Report report = testkit::run<CountingJudge>({.playouts = 3, .propose_input = next_count});
  EXPECT_EQ(report.failure, "");
  EXPECT_GT(report.matches_finished, report.matches_ended_by_leavers);
  EXPECT_GT(report.frames_run, 300);

  EXPECT_EQ(testkit::run<lockstep::Lockstep>({.playouts = 3}).failure, "");
  EXPECT_THAT(testkit::run<JudgeWithStatic>({.playouts = 1}).failure, HasSubstr("twin"));
}

TEST(Table, WhereQuittingIsNoLossAnAbandonedMatchHasNoWinner) {
  match::RoomState table(match::RoomSpec(rules_of<Probe>(), encode(Probe::Options{}).node(),
                                         {.start = match::Start::anyone, .quitting_loses = false}),
                         "r", Random::from_number(1));
  for (const MemberId member : {0, 1}) table.apply({0, member, match::Join{{std::to_string(member), ""}, {}}});
  table.apply({0, 0, match::SetReady{}});
  table.apply({0, 0, match::Leave{}});
  EXPECT_EQ(encode(table.data().result), encode(Result{{}, "abandoned"}));
}

}  // namespace
}  // namespace parlor::test
