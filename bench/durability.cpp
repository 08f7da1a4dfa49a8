#include <fmt/core.h>

#include "bench/benchmarks.h"
#include "bench/support/floor.h"
#include "bench/support/gomoku_room.h"
#include "bench/support/server.h"
#include "bench/support/statistics.h"

namespace parlor::bench::durability {
namespace {

constexpr int room_count = 2000;
constexpr int rounds = 3;

struct Moves {
  double per_second;
  double cpu_microseconds;
};

/// Every room plays one whole match, so storing the results is part of the work.
Moves play_matches(Arguments flags, bool journal) {
  flags.insert(flags.end(), {"--set", fmt::format("room.journal={}", journal)});
  const Server server(flags);
  Reactor reactor;
  std::deque<GomokuRoom> rooms = open_rooms(reactor, server.port(), room_count);

  const double cpu_before = server.cpu_seconds();
  const Clock::time_point start = Clock::now();
  reactor.run_each(rooms, [](GomokuRoom& room, const Task& done) { room.play(GomokuRoom::moves_in_match, done); });
  constexpr double moves = room_count * GomokuRoom::moves_in_match;
  const double rate = moves / seconds_since(start);
  const double cpu = (server.cpu_seconds() - cpu_before) / moves * 1e6;
  fmt::print("{:<12}{:>8.0f} moves/s {:>6.1f} µs of server CPU a move\n", journal ? "durable" : "journal off", rate,
             cpu);
  return {rate, cpu};
}

}  // namespace

void measure(const Arguments& flags) {
  const double floor = floor_microseconds();
  std::vector<double> ratios;
  std::vector<double> costs;
  for (int round = 0; round < rounds; ++round) {
    const Moves baseline = play_matches(flags, false);
    const Moves durable = play_matches(flags, true);
    ratios.push_back(durable.per_second / baseline.per_second);
    costs.push_back(durable.cpu_microseconds);
  }
  fmt::print("durable / journal off: {:.2f}, the median of {:.2f} to {:.2f} (target: at least 0.5)\n", median(ratios),
             quantile(ratios, 0), quantile(ratios, 1));
  fmt::print("{:.1f} µs a stored move / {:.1f} µs a delivery of the floor: {:.2f} (target: at most 6)\n", median(costs),
             floor, median(costs) / floor);
}

}  // namespace parlor::bench::durability
