#include "bench/support/disturbance.h"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "bench/support/gomoku_room.h"
#include "bench/support/statistics.h"

namespace parlor::bench {
namespace {

using namespace std::chrono_literals;

constexpr int room_count = 200;
constexpr Clock::duration move_interval = 200ms;

/// Moves are due on a fixed schedule and are timed from it, so a stall counts against every move that it holds up.
class PacedPlay {
 public:
  PacedPlay(Reactor& reactor, std::uint16_t port) : reactor_(reactor), rooms_(open_rooms(reactor, port, room_count)) {
    int head_start = 0;  // so that matches end at different times
    reactor_.run_each(rooms_, [&](GomokuRoom& room, const Task& done) {
      room.play(head_start++ % GomokuRoom::moves_in_match, done);
    });
  }

  /// The milliseconds from when each move was due until its reply.
  std::vector<double> play_for(Clock::duration duration) {
    Clock::time_point due = Clock::now();
    end_ = due + duration;
    reactor_.run_each(
        rooms_, [&](GomokuRoom& room, const Task& done) { schedule(room, due += move_interval / room_count, done); });
    return std::exchange(latencies_, {});
  }

 private:
  void schedule(GomokuRoom& room, Clock::time_point due, const Task& done) {
    if (due > end_) return done();
    reactor_.at(due, [this, &room, due, done] { move(room, due, done); });
  }

  void move(GomokuRoom& room, Clock::time_point due, const Task& done) {
    room.play(1, [this, &room, due, done] {
      latencies_.push_back(seconds_since(due) * 1000);
      const Task next = [this, &room, due, done] { schedule(room, due + move_interval, done); };
      if (room.is_over()) {
        room.rematch(next);
      } else {
        next();
      }
    });
  }

  Reactor& reactor_;
  std::deque<GomokuRoom> rooms_;
  Clock::time_point end_;
  std::vector<double> latencies_;
};

}  // namespace

void compare_latency(Reactor& reactor, const Server& server, Disturbance& disturbance) {
  PacedPlay play(reactor, server.port());
  const auto period = [&](std::string_view label, std::chrono::duration<int> duration) {
    const double cpu_before = server.cpu_seconds();
    std::vector<double> latencies = play.play_for(duration);
    fmt::print("{:<10}{:>6} moves   p50 {:>6.2f} ms   p99 {:>6.2f} ms   worst {:>6.2f} ms   server {:.2f} cores\n",
               label, latencies.size(), median(latencies), quantile(latencies, 0.99), quantile(latencies, 1),
               (server.cpu_seconds() - cpu_before) / duration.count());
    return latencies;
  };

  std::vector<double> quiet = period("before", 3s);
  disturbance.start();
  const std::vector<double> disturbed = period("disturbed", 6s);
  disturbance.stop();
  std::ranges::copy(period("after", 3s), std::back_inserter(quiet));

  const double disturbed_p99 = quantile(disturbed, 0.99);
  const double quiet_p99 = quantile(quiet, 0.99);
  fmt::print("{}\np99: {:.2f} ms disturbed / {:.2f} ms quiet: {:.2f} (target: at most 2)\n", disturbance.summary(),
             disturbed_p99, quiet_p99, disturbed_p99 / quiet_p99);
}

}  // namespace parlor::bench
