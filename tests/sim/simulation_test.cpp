#include <gtest/gtest.h>

#include "sim/world.h"

namespace parlor::sim {
namespace {

Report run(std::uint64_t seed, int nodes = 1) {
  fmt::print(stderr, "seed {} on {} nodes\n", seed, nodes);  // This comes first, in case the process crashes.
  return simulate({.seed = seed, .nodes = nodes});
}

TEST(Simulation, TheServerKeepsItsPromisesThroughEveryKindOfFault) {
  Counts counts;
  for (std::uint64_t seed = 1; seed <= 40; ++seed) {
    const Report report = run(seed);
    ASSERT_TRUE(report.failure.empty()) << report.failure;
    for (const auto& [name, count] : report.counts) counts[name] += count;
  }
  for (const std::string_view reached : {"moves acknowledged",
                                         "moves refused",
                                         "matches played out",
                                         "saves",
                                         "handlers that wrote",
                                         "handlers that only read",
                                         "transactions run again after a conflict",
                                         "registrations",
                                         "guests who came back",
                                         "rounds of a quiet client",
                                         "resent calls",
                                         "resumes with a replay",
                                         "resumes across a gap",
                                         "resumes without seen",
                                         "failed commits",
                                         "kill signals",
                                         "clean stops",
                                         "tickets matched",
                                         "bots seated",
                                         "clocks run out",
                                         "moves made for a person",
                                         "duels played out",
                                         "controls acknowledged",
                                         "views of ticks checked",
                                         "views of ticks undone",
                                         "commands acknowledged between ticks",
                                         "trades",
                                         "changes of instance",
                                         "sets of entities checked",
                                         "datagrams lost",
                                         "datagrams doubled",
                                         "datagrams from a stranger",
                                         "datagrams that came to another loop",
                                         "new UDP addresses",
                                         "times with UDP blocked",
                                         "notifies sent by UDP",
                                         "ticks that made up for lost ones",
                                         "events checked against a channel's ticks",
                                         "replies checked against a channel's ticks",
                                         "frames from a channel",
                                         "inputs in frames",
                                         "frames checked for a delayed watcher",
                                         "catch-ups from a page",
                                         "catch-ups from a snapshot",
                                         "divergences",
                                         "results from a majority",
                                         "buy-ins refused",
                                         "late joins",
                                         "seats backfilled",
                                         "matches started by the owner",
                                         "stays ended by leaving",
                                         "stays ended by a kick",
                                         "stays ended by a hold",
                                         "stays ended by a broken game",
                                         "stays that got no seat",
                                         "results handled",
                                         "hooks that failed",
                                         "runs of a job"}) {
    EXPECT_GT(counts[reached], 0) << reached;
  }
}

TEST(Simulation, SoDoesAClusterOfThree) {
  Counts counts;
  for (std::uint64_t seed = 1; seed <= 24; ++seed) {
    const Report report = run(seed, 3);
    ASSERT_TRUE(report.failure.empty()) << report.failure;
    for (const auto& [name, count] : report.counts) counts[name] += count;
  }
  for (const std::string_view reached : {"moves acknowledged",
                                         "handlers that wrote",
                                         "tickets matched",
                                         "trades",
                                         "views of ticks checked",
                                         "ticks that made up for lost ones",
                                         "frames from a channel",
                                         "catch-ups from a page",
                                         "resumes across a gap",
                                         "kill signals",
                                         "clean stops",
                                         "frozen nodes",
                                         "nodes cut from NATS",
                                         "nodes cut from the database",
                                         "NATS outages",
                                         "packets lost",
                                         "packets repeated",
                                         "nodes fenced out",
                                         "nodes that learnt of their expulsion",
                                         "late joins",
                                         "hooks that failed",
                                         "stays ended by leaving",
                                         "stays that got no seat",
                                         "results handled",
                                         "runs of a job"}) {
    EXPECT_GT(counts[reached], 0) << reached;
  }
}

TEST(Simulation, FindsAReplyThatIsReleasedBeforeItsCommit) {
  for (std::uint64_t seed = 1; seed <= 100; ++seed) {
    if (simulate({.seed = seed, .plant_early_replies = true}).failure.find("a restart loses what room") !=
        std::string::npos) {
      EXPECT_EQ(run(seed).failure, "") << "the seed fails without the planted fault too";
      return;
    }
  }
  FAIL() << "no seed has noticed a lost move";
}

TEST(Simulation, FindsABuyInThatIsPaidBackTwice) {
  for (std::uint64_t seed = 1; seed <= 100; ++seed) {
    if (simulate({.seed = seed, .plant_double_payout = true}).failure.find("wallets and seats hold") !=
        std::string::npos) {
      EXPECT_EQ(run(seed).failure, "") << "the seed fails without the planted fault too";
      return;
    }
  }
  FAIL() << "no seed has noticed the extra coins";
}

TEST(Simulation, ASeedDecidesEverything) {
  const std::uint64_t digest = run(1).digest;
  EXPECT_NE(run(2).digest, digest);
  EXPECT_EQ(run(1).digest, digest);
  EXPECT_EQ(run(1, 3).digest, run(1, 3).digest);
}

}  // namespace
}  // namespace parlor::sim
