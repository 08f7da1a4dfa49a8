// The expected values are from the test data of openskill.py's BradleyTerryFull model, whose beta, tau and kappa are
// ours: github.com/vivekjoshy/openskill.py, tests/models/data/bradleyterryfull.json at commit 5664aeae41ae.
#include "services/ratings/weng_lin.h"

#include <gtest/gtest.h>

namespace parlor::weng_lin {
namespace {

struct Team {
  int size;
  int place;
  Skill expected;
};

void expect_outcome(const std::vector<Team>& teams) {
  constexpr Skill before{25.884970436778087, 14.349296029339108};
  std::vector<Competitor> competitors;
  for (int team = 0; team < std::ssize(teams); ++team)
    competitors.insert(competitors.end(), teams[team].size, {before, team, teams[team].place});
  const std::vector<Skill> after = rate(competitors);
  ASSERT_EQ(after.size(), competitors.size());
  for (std::size_t index = 0; index < after.size(); ++index) {
    const Skill& expected = teams[competitors[index].team].expected;
    EXPECT_NEAR(after[index].mu, expected.mu, 1e-9) << index;
    EXPECT_NEAR(after[index].sigma, expected.sigma, 1e-9) << index;
  }
}

TEST(WengLin, OneBeatsTwo) {
  expect_outcome({{1, 1, {31.79936154740682, 14.09879987015866}}, {2, 2, {19.970579326149352, 13.99362490473635}}});
}

TEST(WengLin, TwoBeatOne) {
  expect_outcome({{1, 2, {23.73811436341968, 14.09879987015866}}, {2, 1, {28.031826510136494, 13.99362490473635}}});
}

TEST(WengLin, FourTeamsOfUnequalSize) {
  expect_outcome({{1, 2, {34.524595623962284, 13.248550005060991}},
                  {2, 1, {33.69275989847132, 13.31091248023333}},
                  {1, 4, {16.719168140147403, 13.248550005060991}},
                  {2, 3, {18.603358084531337, 13.31091248023333}}});
}

TEST(WengLin, TwoOfThreeTeamsTie) {
  expect_outcome({{1, 1, {34.28794350513957, 13.991468942050437}},
                  {2, 2, {18.004925474111353, 13.802441129972845}},
                  {3, 1, {25.362042331083334, 13.934801759355002}}});
}

TEST(WengLin, TeammatesShareAGainInProportionToTheirVariance) {
  constexpr double tau_squared = 25.0 / 300 * 25.0 / 300;
  const std::vector<Skill> after = rate({{{0, 2}, 0, 0}, {{0, 6}, 0, 0}, {{}, 1, 1}});
  EXPECT_GT(after[0].mu, 0);
  EXPECT_NEAR(after[1].mu / after[0].mu, (36 + tau_squared) / (4 + tau_squared), 1e-9);
}

}  // namespace
}  // namespace parlor::weng_lin
