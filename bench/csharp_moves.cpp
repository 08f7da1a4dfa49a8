#include <fmt/core.h>

#include <deque>
#include <ranges>

#include "bench/benchmarks.h"
#include "bench/support/noughts_room.h"
#include "bench/support/server.h"
#include "bench/support/statistics.h"
#include "platform/process.h"

namespace parlor::bench::csharp_moves {
namespace {

constexpr int room_count = 2000;
constexpr int batch = 250;  // of rooms that connect at once, so that the listen queue never overflows
constexpr double warm_seconds = 10;
constexpr int rounds = 15;

/// A server that has been warmed up, and its players.
class Contender {
 public:
  Contender(const std::string& program, Arguments flags, int first_cell) : server_(std::move(flags), program) {
    while (std::ssize(rooms_) < room_count) {
      for (int count = 0; count < batch; ++count) rooms_.emplace_back(reactor_, first_cell).sign_in(server_.port());
      start_matches(std::ranges::subrange(rooms_.end() - batch, rooms_.end()));
    }
    for (const Clock::time_point start = Clock::now(); seconds_since(start) < warm_seconds;) moves_per_second();
  }

  /// Plays every match to its end, and then starts new ones, which is not timed.
  double moves_per_second() {
    const Clock::time_point start = Clock::now();
    reactor_.run_each(rooms_, &NoughtsRoom::play);
    const double seconds = seconds_since(start);
    start_matches(rooms_);
    return static_cast<double>(rooms_.size() * NoughtsRoom::drawn_match.size()) / seconds;
  }

 private:
  void start_matches(auto&& rooms) {
    reactor_.run_each(rooms, [](NoughtsRoom& room, const Task& done) { room.start("noughts", done); });
  }

  Server server_;
  Reactor reactor_;
  std::deque<NoughtsRoom> rooms_;
};

}  // namespace

void measure(const Arguments& /*arguments*/) {
  platform::prepare_process();
  const ScratchFolder folder("games");
  run_parlor({"new", folder.path() / "noughts", "--lang", "csharp"});
  run_parlor({"build", folder.path() / "noughts", "--out", folder.path() / "built"});
  Contender cpp(swarm_server_program(), {}, 1);
  Contender csharp(parlor_program(), {"--games", folder.path() / "built"}, 0);

  std::vector<double> cpp_rates;
  std::vector<double> csharp_rates;
  std::vector<double> ratios;
  for (int round = 0; round < rounds; ++round) {
    cpp_rates.push_back(cpp.moves_per_second());
    csharp_rates.push_back(csharp.moves_per_second());
    ratios.push_back(csharp_rates.back() / cpp_rates.back());
  }
  fmt::print("Stored moves a second in {} rooms: C# {:.0f}, C++ {:.0f}\n", room_count, median(csharp_rates),
             median(cpp_rates));
  fmt::print("C# / C++: {:.2f}, the median of {} rounds from {:.2f} to {:.2f} (target: at least 0.85)\n",
             median(ratios), rounds, quantile(ratios, 0), quantile(ratios, 1));
}

}  // namespace parlor::bench::csharp_moves
