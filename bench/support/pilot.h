// Players of a tick game, and what their ticks cost.
#pragma once

#include <deque>
#include <random>

#include "bench/support/client.h"
#include "bench/support/server.h"
#include "replication/tick_reader.h"

namespace parlor::bench {

/// Sends a control or an input for every step of its own clock, and notes when each tick or frame arrives.
class Pilot {
 public:
  using Steer = std::function<Data(std::int64_t step)>;
  struct Arrival {
    std::int64_t tick;
    Clock::time_point time;
  };

  Pilot(Reactor& reactor, Steer steer);

  Client& client() { return client_; }
  /// Goes on for as long as the reactor runs.
  void steer_from(Clock::time_point due, Clock::duration step);
  std::vector<Arrival> take_arrivals() { return std::exchange(arrivals_, {}); }

  /// If it has a value, it follows the entities in sight.
  std::optional<replication::Entities> entities;
  /// If it is set, the room has frame sync.
  std::function<void(Node frame)> on_frame;

 private:
  void send(const Data& choice);
  void follow(std::string_view topic, Node data);

  Reactor& reactor_;
  Client client_;
  Steer steer_;
  replication::TickReader reader_;
  std::int64_t steps_ = 0;
  std::int64_t tick_ = 0;
  std::vector<Arrival> arrivals_;
};

/// Seats each two pilots in a room that is created with `create_args`, and starts its match.
void start_pairs(Reactor& reactor, const Server& server, std::deque<Pilot>& pilots, const Data& create_args);

struct TickFigures {
  double cpu_microseconds;  // of the server, for one player's tick
  double p99_lateness_ms;
};

/// Starts the pilots at even intervals over one step, lets them settle, and measures for 12 s, which holds a snapshot.
/// It also prints the figures.
TickFigures measure_ticks(Reactor& reactor, const Server& server, std::deque<Pilot>& pilots, int tick_rate,
                          std::chrono::seconds settling_time = std::chrono::seconds(5));

}  // namespace parlor::bench
