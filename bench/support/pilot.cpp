#include "bench/support/pilot.h"

#include <fmt/core.h>

#include <algorithm>
#include <ranges>

#include "base/json.h"
#include "bench/support/statistics.h"

namespace parlor::bench {
namespace {

using namespace std::chrono_literals;
using Milliseconds = std::chrono::duration<double, std::milli>;

constexpr std::chrono::seconds measuring_time = 12s;

void run_for(Reactor& reactor, Clock::duration duration) {
  const Clock::time_point end = Clock::now() + duration;
  reactor.run_until([&] { return Clock::now() >= end; });
}

/// Against the step, from the tick that came soonest for its number. So time that the server gives up counts in full.
void add_lateness(std::vector<double>& lateness, const std::vector<Pilot::Arrival>& arrivals, int tick_rate) {
  if (arrivals.empty()) throw std::runtime_error("a player got no ticks");
  std::vector<double> offsets;
  for (const auto& [tick, time] : arrivals)
    offsets.push_back(Milliseconds(time.time_since_epoch()).count() - static_cast<double>(tick) * 1000 / tick_rate);
  const double soonest = std::ranges::min(offsets);
  for (const double offset : offsets) lateness.push_back(offset - soonest);
}

}  // namespace

Pilot::Pilot(Reactor& reactor, Steer steer) : reactor_(reactor), client_(reactor), steer_(std::move(steer)) {
  client_.on_push = [this](std::string_view topic, Node data) { follow(topic, data); };
}

void Pilot::steer_from(Clock::time_point due, Clock::duration step) {
  reactor_.at(due, [this, due, step] {
    send(steer_(++steps_));
    steer_from(due + step, step);
  });
}

void Pilot::send(const Data& choice) {
  constexpr int interpolation_ticks = 3;
  if (on_frame) return client_.notify_repeated("room.input", choice.node());
  std::string control;
  Writer(control).list(3).integer(steps_).integer(tick_ - interpolation_ticks).value(choice.node());
  client_.notify_repeated("room.control", Node(control));
}

void Pilot::follow(std::string_view topic, Node data) {
  if (topic == "error" || topic == "left") throw std::runtime_error(fmt::format("{}: {}", topic, to_json(data)));
  if (topic == "view" && entities) {
    reader_.take_view(data);
    entities->clear();
  }
  if (topic != "tick" && topic != "frame") return;
  Cursor parts = data.items();
  const std::int64_t tick = parts.next().integer();
  if (tick < std::exchange(tick_, tick)) throw std::runtime_error("ticks went backwards");
  arrivals_.push_back({tick, Clock::now()});
  if (on_frame) on_frame(data);
  if (!entities) return;
  while (parts.left() > 1) parts.next();
  reader_.apply_entities(*entities, parts.next());
}

/// The matches start over a second, or they would all tick at once.
void start_pairs(Reactor& reactor, const Server& server, std::deque<Pilot>& pilots, const Data& create_args) {
  const std::size_t pairs = pilots.size() / 2;
  const Clock::time_point start = Clock::now();
  reactor.run_each(std::views::iota(std::size_t{0}, pairs), [&](std::size_t pair, const Task& done) {
    reactor.at(start + std::chrono::microseconds(pair * 1'000'000 / pairs), [&, pair, done] {
      start_pair(pilots[2 * pair].client(), pilots[2 * pair + 1].client(), server.port(), create_args, done);
    });
  });
}

TickFigures measure_ticks(Reactor& reactor, const Server& server, std::deque<Pilot>& pilots, int tick_rate,
                          std::chrono::seconds settling_time) {
  const Clock::duration step = Clock::duration(1s) / tick_rate;
  Clock::time_point due = Clock::now();
  for (Pilot& pilot : pilots) pilot.steer_from(due += step / pilots.size(), step);
  run_for(reactor, settling_time);

  const auto sum_of = [&](std::size_t (Client::*count)() const) {
    double sum = 0;
    for (Pilot& pilot : pilots) sum += static_cast<double>((pilot.client().*count)());
    return sum;
  };
  for (Pilot& pilot : pilots) pilot.take_arrivals();
  const double bytes_before = sum_of(&Client::bytes_received);
  const double by_udp_before = sum_of(&Client::pushes_by_udp);
  const double cpu_before = server.cpu_seconds();
  run_for(reactor, measuring_time);
  const double cpu = server.cpu_seconds() - cpu_before;

  std::vector<double> lateness;
  for (Pilot& pilot : pilots) add_lateness(lateness, pilot.take_arrivals(), tick_rate);
  const auto ticks = static_cast<double>(lateness.size());
  const double player_seconds = static_cast<double>(pilots.size()) * measuring_time.count();
  fmt::print("{} players: {:.1f} µs a player's tick, {:.2f} cores, {:.1f}% of ticks, {:.0f} bytes/s a player\n",
             pilots.size(), cpu / ticks * 1e6, cpu / measuring_time.count(), ticks / player_seconds / tick_rate * 100,
             (sum_of(&Client::bytes_received) - bytes_before) / player_seconds);
  fmt::print("  lateness: p50 {:.1f} ms, p99 {:.1f} ms, worst {:.1f} ms\n", median(lateness), quantile(lateness, 0.99),
             quantile(lateness, 1));
  if (pilots.front().client().uses_udp())
    fmt::print("  {:.1f}% came by UDP\n", (sum_of(&Client::pushes_by_udp) - by_udp_before) / ticks * 100);
  return {cpu / ticks * 1e6, quantile(lateness, 0.99)};
}

}  // namespace parlor::bench
