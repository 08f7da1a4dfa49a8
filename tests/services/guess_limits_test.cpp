#include "services/auth/guess_limits.h"

#include <gtest/gtest.h>

namespace parlor::services::auth {
namespace {

int guesses_in_an_hour(GuessLimits& limits, int addresses) {
  int guesses = 0;
  for (Millis now = 0; now < 3'600'000; now += 250) {
    const Millis number = now / 250;
    guesses += limits.begin("ada", std::to_string(number % addresses), now) ? 1 : 0;
  }
  return guesses;
}

TEST(GuessLimits, AStrangerIsSlowAndTheOwnerGetsInDespiteATypo) {
  GuessLimits limits;
  EXPECT_LE(guesses_in_an_hour(limits, 1), 70);
  constexpr Millis now = 3'599'900;
  EXPECT_FALSE(limits.begin("ada", "0", now));
  EXPECT_TRUE(limits.begin("ada", "home", now));
  for (int login = 0; login < 100; ++login) limits.refund(limits.begin("ada", "home", now).value());
}

TEST(GuessLimits, ManyAddressesAreSlowToo) {
  GuessLimits limits;
  EXPECT_LE(guesses_in_an_hour(limits, 10'000), 350);
}

}  // namespace
}  // namespace parlor::services::auth
