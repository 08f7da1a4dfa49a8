#include "room/pacing/tick_clock.h"

#include <gmock/gmock.h>

#include <set>

#include "base/log.h"
#include "games/jungle/jungle.h"
#include "parlor/rules_of.h"

namespace parlor::test {
namespace {

match::RoomState running_duel() {
  match::RoomState state(match::RoomSpec(rules_of<jungle::Jungle>(), encode(std::monostate()).node()), "r",
                         Random::from_number(1));
  state.apply({.action = match::SeatGroup{.players = {{1, {"a", "A"}, {}}, {2, {"b", "B"}, {}}}}});
  return state;
}

TEST(TickClock, ALateRoomCatchesUpByATenthOfASecondAndSaysSoEveryTenSeconds) {
  match::RoomState state = running_duel();
  room::TickLag tick_lag;
  room::TickClock clock(tick_lag, 0, 0);
  clock.start(state, 0);
  const auto ticks_run_at = [&](Millis now) {
    int ticks = 0;
    for (; clock.due(state, state.data().time).value() <= now; ++ticks) {
      clock.count_tick(state, now);
      state.apply({.time = state.data().time, .action = match::Tick{.steps = {{}}}});
    }
    return ticks;
  };

  testing::internal::CaptureStdout();
  {
    const log::Output output(log::Level::warning);
    EXPECT_EQ(ticks_run_at(100), 3);
    for (Millis now = 1100; now <= 11'100; now += 1000) EXPECT_EQ(ticks_run_at(now), 4) << now;  // one, and 100 ms more
  }
  const std::string logged = testing::internal::GetCapturedStdout();
  EXPECT_EQ(std::ranges::count(logged, '\n'), 2);
  EXPECT_THAT(logged, testing::HasSubstr("running slow, as the CPU or the database is overloaded (delays: 10,"));
}

/// Returns the loop's times at which a room ends its runs of ticks, from the second 1 up to the second 3.
std::vector<Millis> run_ends(std::int64_t room_number, Millis started_at) {
  match::RoomState state = running_duel();
  room::TickLag tick_lag;
  room::TickClock clock(tick_lag, 0, room_number);
  clock.start(state, started_at);
  std::vector<Millis> ends;
  for (Millis now = started_at; now < 3000;) {
    now = clock.due(state, state.data().time).value();
    state.apply({.time = state.data().time, .action = match::Tick{.steps = {{}}}});
    if (now >= 1000 && now < 3000 && clock.ends_run(state)) ends.push_back(now);
  }
  return ends;
}

TEST(TickClock, SixteenRoomsEndTheirRunsWithinOneStepWheneverTheyStarted) {
  const std::vector<Millis> first = run_ends(0, 0);
  ASSERT_EQ(first.size(), 15);  // Each run has four ticks.
  for (Millis started_at = 1; started_at < 300; ++started_at) {
    const std::vector<Millis> ends = run_ends(started_at % 16, started_at);
    ASSERT_EQ(ends.size(), first.size()) << started_at;
    for (std::size_t run = 0; run < ends.size(); ++run) {
      EXPECT_THAT(ends[run] - first[run], testing::AllOf(testing::Ge(-1), testing::Le(34))) << started_at;
    }
  }
}

TEST(TickClock, GroupsOfRoomsTakeTurnsToEndTheirRuns) {
  std::set<Millis> ends;
  for (const int room_number : {0, 16, 32, 48}) {
    for (const Millis end : run_ends(room_number, 0)) EXPECT_TRUE(ends.insert(end).second) << room_number;
  }
  EXPECT_EQ(ends.size(), 60);
}

}  // namespace
}  // namespace parlor::test
