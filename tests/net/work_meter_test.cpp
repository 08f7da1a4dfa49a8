#include "net/work_meter.h"

#include <gtest/gtest.h>

#include <algorithm>
#include <vector>

namespace parlor::net {
namespace {

constexpr Millis start = 1'000'000;
constexpr Millis minute = 60'000;
constexpr WorkLimits limits;

/// Links of one address, each of which asks again as soon as it may.
struct Flood {
  explicit Flood(std::size_t count) : links(count), free_at(count, start) {}

  /// Returns how many requests ran.
  std::int64_t run(const Cost& cost, Millis from, Millis until) {
    std::int64_t requests = 0;
    for (Millis now = from; now < until; ++now) {
      for (std::size_t link = 0; link < links.size(); ++link) {
        if (free_at[link] > now) continue;
        free_at[link] = now + links[link].charge(cost, address, std::ssize(links), now);
        ++requests;
      }
    }
    return requests;
  }

  AddressMeter address{limits};
  std::vector<LinkMeter> links;
  std::vector<Millis> free_at;
};

TEST(WorkMeter, OneLinkIsHeldToItsOwnRateAndLeavesItsAddressFree) {
  Flood flood(1);
  flood.run({.cpu_ns = 1'000'000}, start, start + minute);
  EXPECT_NEAR(static_cast<double>(flood.run({.cpu_ns = 1'000'000}, start + minute, start + 2 * minute)),
              static_cast<double>(60 * limits.link.cpu_ms), 2);
  EXPECT_EQ(flood.address.wait(start + 2 * minute), 0);
}

TEST(WorkMeter, AnAddressTakesAtMost10MiBOfSpaceAMinuteAndCanAlwaysMakeASmallWrite) {
  constexpr std::int64_t save = 32 << 10;
  AddressMeter address(limits);
  std::int64_t taken = 0;
  for (Millis now = start; now <= start + minute; ++now) {
    while (address.take_space(save, now)) taken += save;
  }
  EXPECT_GT(taken, 9 << 20);
  EXPECT_LE(taken, 10 << 20);
  EXPECT_TRUE(address.take_space(1000, start + minute));
}

TEST(WorkMeter, ManyLinksAreHeldToTheRateOfTheirAddressAndDoNotComeBackTogether) {
  Flood flood(500);
  flood.run({.cpu_ns = 1'000'000}, start, start + 10'000);
  const std::int64_t requests = flood.run({.cpu_ns = 1'000'000}, start + 10'000, start + 20'000);
  EXPECT_NEAR(static_cast<double>(requests), static_cast<double>(10 * limits.address.cpu_ms), 20);
  for (const Millis time : flood.free_at) ASSERT_LE(std::ranges::count(flood.free_at, time), 10);
}

TEST(WorkMeter, ALightLinkDoesNotWaitForTheHeavyOnesOfItsAddress) {
  Flood flood(500);
  LinkMeter duelist;
  for (Millis now = start; now < start + 10'000; now += 33) {
    flood.run({.cpu_ns = 1'000'000}, now, now + 33);
    ASSERT_EQ(duelist.charge({.cpu_ns = 5000}, flood.address, 501, now), 0);
  }
  EXPECT_GT(flood.address.wait(start + 10'000), 0);
}

TEST(WorkMeter, AnAddressStoresUnderTenMebibytesAMinute) {
  constexpr std::int64_t save = 32 << 10;
  for (const std::size_t links : {1, 10, 60})
    EXPECT_LE(Flood(links).run({.stored_bytes = save}, start, start + minute) * save, 10 << 20) << links;
}

TEST(WorkMeter, AClassSavesAtOnceWithoutAWait) {
  AddressMeter address(limits);
  for (LinkMeter& link : std::vector<LinkMeter>(60))
    EXPECT_EQ(link.charge({.cpu_ns = 1'000'000, .stored_bytes = 32 << 10}, address, 60, start), 0);
}

TEST(WorkMeter, TicksHoldNoLinkAndStopOnlyNewMatches) {
  constexpr Cost second_of_a_duel{.tick_bytes = 2100};
  const auto may_start_after = [&](int duels, int seconds) {
    AddressMeter address(limits);
    LinkMeter link;
    for (int second = 0; second < seconds; ++second) {
      for (int duel = 0; duel < duels; ++duel)
        EXPECT_EQ(link.charge(second_of_a_duel, address, duels, start + 1000 * second), 0);
    }
    return address.may_start_ticks(start + 1000 * seconds);
  };
  EXPECT_TRUE(may_start_after(60, 3600));
  EXPECT_FALSE(may_start_after(500, 20));
}

}  // namespace
}  // namespace parlor::net
