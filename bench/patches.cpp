#include <fmt/core.h>

#include "bench/benchmarks.h"
#include "bench/support/statistics.h"
#include "bench/swarm/sparse.h"
#include "bench/swarm/swarm.h"
#include "parlor/rules_of.h"
#include "replication/replicator.h"
#include "tests/support/meadow_game.h"

namespace parlor::bench::patches {
namespace {

constexpr int ticks_to_warm_up = 50;
constexpr int ticks_measured = 300;

struct Workload {
  std::string_view name;
  std::shared_ptr<const Rules> rules;
  int players;
  std::function<match::Tick(int tick)> tick = [](int) { return match::Tick{{{}}}; };
};

struct Cost {
  double bytes;         // This is for one player and one tick.
  double microseconds;  // This is for the room's whole tick, without the sending.
};

/// A room whose players acknowledge each tick after the same delay.
class Room {
 public:
  Room(const Workload& workload, PatchForm form)
      : state_(match::RoomSpec(workload.rules, encode(std::monostate()).node()), "r", Random::from_number(1)) {
    for (int player = 0; player < workload.players; ++player) {
      forms_.set(player, form);
      match::Join join{.who = {std::to_string(player), "Name"}, .policy = {}};
      if (state_.info().is_world())
        join.stay = {player, encode(test::Meadow::Character{}), fmt::format("Walker {}", player)};
      take(player, join);
    }
    for (int player = 0; player < workload.players && !state_.ticking(); ++player) take(player, match::SetReady{});
  }

  /// Returns the bytes sent.
  std::size_t tick(match::Tick tick, int round_trip) {
    std::size_t bytes = 0;
    for (const auto& [member, notice] : take(0, std::move(tick))) {
      bytes += notice->data.size();
      if (notice->form == PatchForm::cumulative)
        replicator_->acknowledge(member, {notice->series, state_.data().tick + 1 - round_trip});
    }
    return bytes;
  }

 private:
  std::vector<replication::Delivery> take(MemberId member, match::Action action) {
    const match::Input input{state_.data().time, member, std::move(action)};
    return replicator_->publish(state_, input, state_.apply(input), {}, forms_);
  }

  match::RoomState state_;
  std::unique_ptr<replication::Replicator> replicator_ = replication::Replicator::make(state_);
  replication::MemberForms forms_;
};

Cost cost_of(const Workload& workload, PatchForm form, int round_trip) {
  Room room(workload, form);
  for (int tick = 0; tick < ticks_to_warm_up; ++tick) room.tick(workload.tick(tick), round_trip);
  double bytes = 0;
  std::vector<double> times;
  for (int tick = 0; tick < ticks_measured; ++tick) {
    match::Tick input = workload.tick(ticks_to_warm_up + tick);
    const Clock::time_point start = Clock::now();
    bytes += static_cast<double>(room.tick(std::move(input), round_trip));
    times.push_back(seconds_since(start) * 1e6);
  }
  return {bytes / ticks_measured / workload.players, median(times)};
}

/// The walkers stand in a square, and all of them move on every tick.
Workload world(std::string_view name, int side, int spacing) {
  const int walkers = side * side;
  const auto walk = [=](int tick) {
    match::Tick input{{{}}};
    for (Seat seat = 0; seat < walkers; ++seat) {
      const Vec to{5000 + seat % side * spacing + 5 * tick, 5000 + seat / side * spacing + 3 * tick};
      input.steps[0].push_back({seat, encode(test::Meadow::Control{to}), 0});
    }
    return input;
  };
  return {name, rules_of<test::Meadow>(test::Meadow::files(walkers, 1)), walkers, walk};
}

}  // namespace

void measure(const Arguments& arguments) {
  const int round_trip = arguments.empty() ? 4 : std::stoi(std::string(arguments.front()));
  fmt::print("Cumulative against compact, at a round trip of {} ticks\n", round_trip);
  for (const Workload& workload :
       {Workload{"swarm", rules_of<swarm::Swarm>(), 8}, Workload{"sparse", rules_of<swarm::Sparse>(), 8},
        world("world of 400, spread", 20, 300), world("crowd of 100", 10, 50), world("crowd of 400", 20, 25)}) {
    const Cost compact = cost_of(workload, PatchForm::compact, round_trip);
    const Cost cumulative = cost_of(workload, PatchForm::cumulative, round_trip);
    fmt::print("{:<21} a player's tick {:4.0f} B / {:4.0f} B: {:.2f}   the room's {:6.1f} us / {:6.1f} us: {:.2f}\n",
               workload.name, cumulative.bytes, compact.bytes, cumulative.bytes / compact.bytes,
               cumulative.microseconds, compact.microseconds, cumulative.microseconds / compact.microseconds);
  }
}

}  // namespace parlor::bench::patches
