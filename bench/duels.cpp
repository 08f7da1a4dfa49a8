#include <fmt/core.h>

#include "base/json.h"
#include "bench/benchmarks.h"
#include "bench/support/archers.h"
#include "bench/support/floor.h"
#include "games/jungle/jungle.h"

namespace parlor::bench::duels {
namespace {

double tick_microseconds(Arguments flags, int duel_count) {
  flags.insert(flags.end(), {"--threads", "1"});
  const Server server(flags);
  server.keep_to_one_core();
  Reactor reactor;
  std::deque<Pilot> pilots;
  for (int seed = 1; seed <= 2 * duel_count; ++seed) pilots.emplace_back(reactor, restless_archer(seed));
  start_pairs(reactor, server, pilots, from_json(R"({"game": "jungle"})"));
  return measure_ticks(reactor, server, pilots, jungle::tick_rate).cpu_microseconds;
}

}  // namespace

void measure(const Arguments& flags) {
  const double floor = floor_microseconds();
  // A full core merges reads and writes, which flatters the figure, so a lighter load is measured too.
  for (const int duel_count : {250, 500}) {
    const double tick = tick_microseconds(flags, duel_count);
    fmt::print("  {:.1f} µs a tick / {:.1f} µs a delivery of the floor: {:.2f} (target: at most 1.8)\n", tick, floor,
               tick / floor);
  }
}

}  // namespace parlor::bench::duels
