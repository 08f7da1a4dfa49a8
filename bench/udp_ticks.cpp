#include <fmt/core.h>

#include "base/json.h"
#include "bench/benchmarks.h"
#include "bench/support/archers.h"
#include "bench/support/statistics.h"
#include "games/jungle/jungle.h"

namespace parlor::bench::udp_ticks {
namespace {

using namespace std::chrono_literals;

constexpr int duel_count = 500;
constexpr int rounds = 3;

/// Without `udp_delay`, the players stay on TCP.
double tick_microseconds(Arguments flags, std::optional<Clock::duration> udp_delay) {
  flags.insert(flags.end(), {"--threads", "1"});
  const Server server(flags);
  server.keep_to_one_core();
  Reactor reactor;
  std::deque<Pilot> pilots;
  for (int seed = 1; seed <= 2 * duel_count; ++seed) {
    Pilot& pilot = pilots.emplace_back(reactor, restless_archer(seed));
    if (udp_delay) pilot.client().use_udp(*udp_delay);
  }
  start_pairs(reactor, server, pilots, from_json(R"({"game": "jungle"})"));
  return measure_ticks(reactor, server, pilots, jungle::tick_rate).cpu_microseconds;
}

void print_ratios(std::string_view name, const std::vector<double>& ratios) {
  fmt::print("{} / TCP: {:.2f}, the median of {:.2f} to {:.2f} (target: at most 1.1)\n", name, median(ratios),
             quantile(ratios, 0), quantile(ratios, 1));
}

}  // namespace

void measure(const Arguments& flags) {
  std::vector<double> prompt;
  std::vector<double> delayed;
  for (int round = 0; round < rounds; ++round) {
    const double udp = tick_microseconds(flags, 0ms);
    const double tcp = tick_microseconds(flags, std::nullopt);
    prompt.push_back(udp / tcp);
    delayed.push_back(tick_microseconds(flags, 100ms) / tcp);
  }
  print_ratios("UDP", prompt);
  print_ratios("UDP with acknowledgements 100 ms behind", delayed);
}

}  // namespace parlor::bench::udp_ticks
