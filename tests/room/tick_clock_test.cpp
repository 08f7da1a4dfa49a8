#include "room/pacing/tick_clock.h"

#include <gmock/gmock.h>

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
  room::TickClock clock(tick_lag, 0);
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

}  // namespace
}  // namespace parlor::test
