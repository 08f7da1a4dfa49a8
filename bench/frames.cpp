#include <fmt/core.h>

#include <numeric>
#include <ranges>

#include "base/json.h"
#include "bench/benchmarks.h"
#include "bench/support/floor.h"
#include "bench/support/pilot.h"
#include "bench/support/statistics.h"

namespace parlor::bench::frames {
namespace {

using namespace std::chrono_literals;

constexpr int player_count = 1000;
constexpr int frame_rate = 30;

struct Load {
  int seats = 0;
  bool udp = false;
  bool journal = true;
};

struct Figures {
  double cpu_microseconds = 0;    // This is the server's, for one player's frame.
  std::vector<double> delays_ms;  // Each runs from the sending of an input until a player has it in a frame.
};

std::int64_t now_microseconds() { return Clock::now().time_since_epoch() / 1us; }

/// An input is the time at which it was sent, and two coordinates.
Data timed_input(std::int64_t step) { return encode(std::vector{now_microseconds(), step % 1000, step * 7 % 1000}); }

void start_rooms(Reactor& reactor, const Server& server, std::deque<Pilot>& pilots, int seats) {
  const Data create_args = from_json(
      fmt::format(R"({{"game": "lockstep", "options": {{"seats": {}, "tick_rate": {}}}}})", seats, frame_rate));
  reactor.run_each(std::views::iota(0, player_count / seats), [&](int room, const Task& done) {
    std::vector<Client*> clients;
    for (int seat = 0; seat < seats; ++seat) clients.push_back(&pilots[room * seats + seat].client());
    start_room(clients, server.port(), create_args, done);
  });
}

Figures play(Arguments flags, const Load& load) {
  flags.insert(flags.end(), {"--threads", "1", "--set", fmt::format("room.journal={}", load.journal)});
  const Server server(flags);
  server.keep_to_one_core();
  Reactor reactor;
  Figures figures;
  Clock::time_point settled_at = Clock::time_point::max();
  const auto note_delay = [&](Node frame) {
    Cursor parts = frame.items();
    parts.next();
    Cursor inputs = parts.next().items();
    if (!inputs || Clock::now() < settled_at) return;
    Cursor first = inputs.next().items();
    first.next();
    figures.delays_ms.push_back(static_cast<double>(now_microseconds() - first.next().items().next().integer()) / 1000);
  };
  std::deque<Pilot> pilots;
  while (pilots.size() < player_count) {
    Pilot& pilot = pilots.emplace_back(reactor, timed_input);
    pilot.on_frame = note_delay;
    if (load.udp) pilot.client().use_udp();
  }
  start_rooms(reactor, server, pilots, load.seats);
  constexpr std::chrono::seconds settling_time = 2s;
  settled_at = Clock::now() + settling_time;
  figures.cpu_microseconds = measure_ticks(reactor, server, pilots, frame_rate, settling_time).cpu_microseconds;
  return figures;
}

double mean_of(const std::vector<double>& samples) {
  return std::reduce(samples.begin(), samples.end()) / static_cast<double>(samples.size());
}

}  // namespace

void measure(const Arguments& flags) {
  const double floor = floor_microseconds();
  const auto report = [&](const Load& load) {
    const Figures figures = play(flags, load);
    fmt::print(
        "  {} seats over {}, journal {}: {:.1f} µs a player's frame / {:.1f} µs a delivery of the floor: {:.2f}{}\n",
        load.seats, load.udp ? "UDP" : "TCP", load.journal ? "on" : "off", figures.cpu_microseconds, floor,
        figures.cpu_microseconds / floor, load.journal ? " (target: at most 2)" : "");
    fmt::print("  from an input to its frame: mean {:.1f} ms, p99 {:.1f} ms\n", mean_of(figures.delays_ms),
               quantile(figures.delays_ms, 0.99));
    return mean_of(figures.delays_ms);
  };
  for (const int seats : {2, 4, 10}) {
    report({.seats = seats});
    const double stored = report({.seats = seats, .udp = true});
    const double unstored = report({.seats = seats, .udp = true, .journal = false});
    fmt::print("  storing adds {:.1f} ms on average\n", stored - unstored);
  }
}

}  // namespace parlor::bench::frames
