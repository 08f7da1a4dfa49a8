#include <fmt/core.h>

#include "base/json.h"
#include "bench/benchmarks.h"
#include "bench/support/pilot.h"
#include "bench/support/statistics.h"
#include "bench/swarm/swarm.h"
#include "platform/process.h"

namespace parlor::bench::csharp_ticks {
namespace {

constexpr int room_count = 500;
constexpr int runs = 3;
constexpr std::chrono::seconds warm_time{10};
// With this, 500 rooms take a little over half of one core in C++.
constexpr std::string_view small_swarm = R"({"game": "swarm", "options": {"units": 20, "players": 2}})";

/// It changes its course twice a second.
Data zigzag(std::int64_t step) {
  const int speed = step / (swarm::Swarm::info.tick_rate / 2) % 2 == 0 ? 5 : -5;
  return encode(swarm::Swarm::Control{speed, -speed});
}

double p99_lateness_ms(const std::string& program, Arguments flags) {
  flags.insert(flags.end(), {"--threads", "1"});
  const Server server(flags, program);
  server.keep_to_one_core();
  Reactor reactor;
  std::deque<Pilot> pilots;
  for (int count = 0; count < 2 * room_count; ++count) pilots.emplace_back(reactor, zigzag);
  start_pairs(reactor, server, pilots, from_json(small_swarm));
  return measure_ticks(reactor, server, pilots, swarm::Swarm::info.tick_rate, warm_time).p99_lateness_ms;
}

}  // namespace

void measure(const Arguments& /*arguments*/) {
  platform::prepare_process();
  const ScratchFolder built("games");
  run_parlor({"build", "bench/swarm/csharp/swarm", "--out", built.path()});
  std::vector<double> ratios;
  for (int run = 0; run < runs; ++run) {
    fmt::print("C++, ");
    const double cpp = p99_lateness_ms(swarm_server_program(), {});
    fmt::print("C#, ");
    ratios.push_back(p99_lateness_ms(parlor_program(), {"--games", built.path()}) / cpp);
  }
  fmt::print("p99 lateness, C# / C++: {:.2f}, the median of {:.2f} to {:.2f} (target: at most 2)\n", median(ratios),
             quantile(ratios, 0), quantile(ratios, 1));
}

}  // namespace parlor::bench::csharp_ticks
