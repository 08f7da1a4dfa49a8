#include <fmt/core.h>

#include <ctime>
#include <random>

#include "bench/benchmarks.h"
#include "bench/support/program.h"
#include "bench/support/statistics.h"
#include "services/lobby/pool.h"
#include "services/ratings/ratings.h"

namespace parlor::bench::matchmaking {
namespace {

constexpr int rounds = 31;
constexpr Millis longest_wait = 5000;

/// Ratings are on a bell curve, and every other player would take a bot.
services::lobby::Pool filled_pool(int seats, int tickets, std::mt19937_64& random) {
  std::normal_distribution<double> rating(services::ratings::first_rating, 300);
  services::lobby::Pool pool({.max = seats});
  for (int i = 0; i < tickets; ++i) {
    const MemberId member = random();
    const Millis since = longest_wait * i / tickets;
    pool.add({.entrant = {member, {fmt::format("{:012x}", member >> 16), fmt::format("Guest {}", i)}, {}},
              .rating = std::llround(rating(random)),
              .since = since,
              .bots_at = i % 2 == 0 ? std::optional(since + longest_wait) : std::nullopt});
  }
  return pool;
}

/// CPU time: on a busy machine, only the longer pass would be interrupted.
double milliseconds_for_pass(int seats, int tickets, std::mt19937_64& random) {
  services::lobby::Pool pool = filled_pool(seats, tickets, random);
  const std::clock_t start = std::clock();
  const std::vector<services::lobby::Pool::Group> groups = pool.pass(longest_wait);
  const double seconds = static_cast<double>(std::clock() - start) / CLOCKS_PER_SEC;
  if (std::ssize(groups) * seats < tickets * 99 / 100) throw std::runtime_error("a pass left too many waiting");
  return seconds * 1000;
}

}  // namespace

void measure(const Arguments&) {
  std::mt19937_64 random(1);
  for (const int seats : {2, 3}) {
    std::vector<double> small;
    std::vector<double> large;
    for (int round = 0; round < rounds; ++round) {
      small.push_back(milliseconds_for_pass(seats, 10'000, random));
      large.push_back(milliseconds_for_pass(seats, 100'000, random));
    }
    fmt::print("{} seats: {:.2f} ms for 100,000 tickets / {:.2f} ms for 10,000: {:.1f} (target: at most 15)\n", seats,
               median(large), median(small), median(large) / median(small));
  }
}

}  // namespace parlor::bench::matchmaking
