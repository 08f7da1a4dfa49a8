#include <gmock/gmock.h>

#include <set>

#include "parlor/testkit.h"

namespace parlor::test::kit_tables_test {
namespace {

using testing::HasSubstr;

struct Give {
  static constexpr std::string_view name = "give";
};

/// Two teams take turns to pass a chip to the next player, until 40 have been passed or one player is left.
struct Chips {
  static constexpr Info info{.name = "chips", .seats = 6, .min_seats = 2, .late_join = true, .teams = 2};

  struct Options {};
  struct State {
    Seat turn = 0;
    int passed = 0;
  };
  using View = State;
  using Command = std::variant<Give>;

  static Seat next_player(Seat seat, const Seating& seating) {
    for (int step = 1; step < seating.seats(); ++step) {
      if (seating.player((seat + step) % seating.seats())) return (seat + step) % seating.seats();
    }
    return seat;
  }

  static State setup(const Options&, Step& step) { return {step.first_seat()}; }
  static bool awaits(const State& state, Seat seat) { return seat == state.turn; }
  static View view(const State& state, Viewer) { return state; }
  static Command bot(const View&, BotTurn&) { return Give{}; }

  static Verdict check(const State& state, Seat seat, const Command&) {
    return seat == state.turn ? Verdict() : Refusal{"not_your_turn", "wait"};
  }

  static void apply(State& state, Seat seat, const Command&, Step& step) {
    state.turn = next_player(seat, step);
    step.set_data(seat, step.data<int>(seat) - 1);
    step.set_data(state.turn, step.data<int>(state.turn) + 1);
    if (++state.passed == 40) step.finish({{seat}, "done"});
  }

  static void on_seat(State& state, Seat seat, SeatChange change, Step& step) {
    if (change != SeatChange::left) return;
    const Seat next = next_player(seat, step);
    if (seat == state.turn) state.turn = next;
    if (next_player(next, step) == seat) step.finish({{next}, "alone"});
  }
};
PARLOR_FIELDS(Chips::State, turn, passed)

template <class Game>
testkit::Plan<Game> plan_with_chips(int playouts) {
  return {.propose = [](const Chips::View&, Seat, Random&) -> Chips::Command { return Give{}; },
          .playouts = playouts,
          .inputs_per_playout = 200,
          .seat_data = [](Seat, bool, Random& random) { return encode(100 + random.below(100)); },
          .worth = [](const Data& data) { return decode<int>(data.node()); }};
}

std::set<std::string> seen;

/// It notes in `seen` what kinds of table it meets. The game never reads these notes, so its twin still agrees.
struct Observed : Chips {
  static void on_seat(State& state, Seat seat, SeatChange change, Step& step) {
    if (change == SeatChange::joined) {
      if (state.passed > 0) seen.insert("late join");
      if (step.player(seat)->bot) seen.insert("bot");
      if (seat > 0 && !step.player(seat - 1)) seen.insert("gap");
      if (step.player(seat)->guest) seen.insert("guest");
    }
    if (change == SeatChange::left) seen.insert("leaver");
    Chips::on_seat(state, seat, change, step);
  }
};

struct Generous : Chips {
  static void on_seat(State& state, Seat seat, SeatChange change, Step& step) {
    if (change == SeatChange::left) step.set_data(seat, step.data<int>(seat) + 1);
    Chips::on_seat(state, seat, change, step);
  }
};

TEST(TestKitAtTables, PlaysAllKindsOfTableAndMostMatchesToTheirEnd) {
  const testkit::Report report = testkit::run<Observed>(plan_with_chips<Observed>(8));
  EXPECT_EQ(report.failure, "");
  EXPECT_THAT(seen, testing::UnorderedElementsAre("late join", "bot", "gap", "guest", "leaver"));
  EXPECT_GE(report.matches_finished - report.matches_ended_by_leavers, 8);
}

TEST(TestKitAtTables, CatchesAChipThatALeaverGetsFromNowhere) {
  EXPECT_THAT(testkit::run<Generous>(plan_with_chips<Generous>(8)).failure,
              AllOf(HasSubstr("the seats are worth"), HasSubstr("takes away")));
}

TEST(TestKitAtTables, RefusesWorthWithoutSeatData) {
  testkit::Plan<Chips> plan = plan_with_chips<Chips>(1);
  plan.seat_data = nullptr;
  EXPECT_THAT(testkit::run<Chips>(plan).failure, HasSubstr("needs seat_data"));
}

}  // namespace
}  // namespace parlor::test::kit_tables_test
