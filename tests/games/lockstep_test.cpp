// Who decides the result of a match with frame sync. These use no server, since the time limits are long.
#include "games/lockstep/lockstep.h"

#include <fmt/core.h>
#include <gtest/gtest.h>

#include "base/json.h"
#include "match/room_state.h"
#include "parlor/rules_of.h"

namespace parlor::test::lockstep_test {
namespace {

/// A running match at one frame a second. Seat N has member N + 1.
class Voting {
 public:
  explicit Voting(int seats, int teams = 0)
      : state_({rules_of<lockstep::Lockstep>(),
                from_json(fmt::format(R"({{"seats":{},"teams":{},"tick_rate":1}})", seats, teams)).node()},
               "r", Random::from_number(1)) {
    for (Seat seat = 0; seat < seats; ++seat) take(seat, match::Join{{fmt::format("p{}", seat), "Name"}, {}});
    for (Seat seat = 0; seat < seats; ++seat) take(seat, match::SetReady{});
  }

  void report(Seat seat, Seat winner) { take(seat, match::ReportResult{0, {{winner}, "won"}}); }
  void leave(Seat seat) { take(seat, match::Leave{}); }
  void set_online(Seat seat, bool online) { take(seat, match::SetOnline{online}); }
  void run(int seconds) {
    for (int count = 0; count < seconds; ++count)
      take(-1, match::RunFrame{match::encode_frame({state_.data().tick + 1})});
  }

  void change(const std::function<void(match::RoomData&)>& edit) {
    match::SavedState saved = state_.copy();
    edit(saved.table);
    state_ = match::RoomState(state_.rules(), std::move(saved));
  }

  /// Returns the reason and the winners.
  std::string outcome() const {
    const Boxed<Result>& result = state_.data().result;
    return result ? result->reason + to_json(encode(result->winners).node()) : "none";
  }

 private:
  /// The state is restored before each input, so nothing here may depend on what is not saved.
  void take(Seat seat, match::Action action) {
    state_ = match::RoomState(state_.rules(), state_.save().node());
    const match::Input input{state_.data().time, static_cast<MemberId>(seat + 1), std::move(action)};
    ASSERT_FALSE(state_.check(input));
    state_.apply(input);
  }

  match::RoomState state_;
};

TEST(ResultVote, AFalseReportOfAMinorityChangesNothing) {
  Voting match(3);
  match.report(0, 0);
  match.run(200);
  match.report(1, 2);
  EXPECT_EQ(match.outcome(), "none");
  match.report(2, 2);
  EXPECT_EQ(match.outcome(), "won[2]");
}

TEST(ResultVote, NobodyDecidesAloneWhileTheOthersAreAway) {
  Voting match(3);
  match.set_online(1, false);
  match.set_online(2, false);
  match.report(0, 0);
  match.run(200);
  EXPECT_EQ(match.outcome(), "none");
}

TEST(ResultVote, ASilentLoserMakesADuelDisputedAfterTenSeconds) {
  Voting match(2);
  match.report(0, 0);
  match.run(9);
  EXPECT_EQ(match.outcome(), "none");
  match.run(1);
  EXPECT_EQ(match.outcome(), "disputed[]");
}

TEST(ResultVote, ALoserWhoDropsIsAwaitedAndLosesWhenItsSeatExpires) {
  Voting match(2);
  match.set_online(1, false);
  match.report(0, 0);
  match.run(60);
  EXPECT_EQ(match.outcome(), "none");
  match.leave(1);
  EXPECT_EQ(match.outcome(), "forfeit[0]");
}

TEST(ResultVote, ASeatThatReturnsHasTimeToReportButCannotStallForEver) {
  Voting match(2);
  match.report(0, 0);
  for (int round = 0; round < 3; ++round) {
    match.set_online(1, false);
    match.run(30);
    match.set_online(1, true);
    match.run(9);
  }
  EXPECT_EQ(match.outcome(), "none");
  match.run(1);
  EXPECT_EQ(match.outcome(), "disputed[]");

  Voting away(2);
  away.report(0, 0);
  away.set_online(1, false);
  away.run(120);
  EXPECT_EQ(away.outcome(), "disputed[]");
}

TEST(ResultVote, ASeatCannotWinByReportingAndLeaving) {
  Voting match(2);
  match.report(0, 0);
  match.leave(0);
  match.leave(1);
  EXPECT_EQ(match.outcome(), "abandoned[]");
}

TEST(ResultVote, ALeaversFalseReportExpires) {
  Voting match(3);
  match.report(0, 0);
  match.leave(0);
  match.run(10);
  match.leave(1);
  EXPECT_EQ(match.outcome(), "forfeit[2]");
}

TEST(ResultVote, TheLargerTeamCannotVoteItselfAWin) {
  for (const bool other_side_agrees : {false, true}) {
    Voting match(4, 2);
    match.leave(1);
    match.report(0, 0);
    match.report(2, 0);
    EXPECT_EQ(match.outcome(), "none");
    if (other_side_agrees) {
      match.report(3, 0);
    } else {
      match.run(10);
    }
    EXPECT_EQ(match.outcome(), other_side_agrees ? "won[0]" : "disputed[]");
  }
}

TEST(ResultVote, AMatchEndsAtItsLimitOfFramesOrBytes) {
  Voting long_match(1);
  long_match.change([](match::RoomData& data) { data.tick = 999'998; });
  Voting large_match(1);
  large_match.change([](match::RoomData& data) { data.frames->bytes = (128 << 20) - 6; });
  for (Voting* match : {&long_match, &large_match}) {
    match->run(1);
    EXPECT_EQ(match->outcome(), "none");
    match->run(1);
    EXPECT_EQ(match->outcome(), "too_long[]");
  }
}

TEST(ResultVote, ItIsDisputedAsSoonAsNoMajorityIsPossible) {
  Voting match(4);
  match.report(0, 0);
  match.report(1, 1);
  EXPECT_EQ(match.outcome(), "none");
  match.report(2, 2);
  EXPECT_EQ(match.outcome(), "disputed[]");
}

TEST(ResultVote, TheLastTeamWinsAndASingleTeamGoesOn) {
  Voting match(4, 2);
  match.report(0, 0);
  match.leave(0);
  EXPECT_EQ(match.outcome(), "none");
  match.leave(2);
  EXPECT_EQ(match.outcome(), "forfeit[1,3]");

  Voting together(2, 1);
  together.leave(0);
  EXPECT_EQ(together.outcome(), "none");
  together.report(1, 1);
  EXPECT_EQ(together.outcome(), "won[1]");
}

}  // namespace
}  // namespace parlor::test::lockstep_test
