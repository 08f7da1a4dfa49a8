#include <fmt/core.h>

#include <deque>
#include <random>
#include <thread>

#include "base/whole_file.h"
#include "bench/benchmarks.h"
#include "bench/support/noughts_room.h"
#include "bench/support/server.h"
#include "bench/support/statistics.h"

namespace parlor::bench::csharp_reloads {
namespace {

using namespace std::chrono_literals;

constexpr int reloads = 200;
constexpr int lua_reloads = 20;
constexpr int versions_in_use = 5;
constexpr int reloads_in_memory_sample = 20;

struct Language {
  std::string name;
  std::string rules_file;
  int first_cell;
};

/// A starter under --watch. Each version refuses a move out of turn with a code of its own.
class WatchedStarter {
 public:
  explicit WatchedStarter(const Language& language) : file_(games_.path() / "noughts" / language.rules_file) {
    run_parlor({"new", file_.parent_path(), "--lang", language.name});
    starter_ = read_whole_file(file_);
    server_.emplace(Arguments{"--games", games_.path(), "--watch"});
    for (int count = 0; count < versions_in_use; ++count)
      rooms_.emplace_back(reactor_, language.first_cell).sign_in(server_->port());
  }

  /// Returns the seconds from saving the file until a new room has answered under the new rules. That room then plays
  /// its match, and keeps its version loaded for a few more reloads.
  double reload() {
    constexpr std::string_view first_code = "not_your_turn";
    const std::string code = fmt::format("version_{}", ++version_);
    NoughtsRoom& room = rooms_[version_ % rooms_.size()];
    // An author saves at any moment between two of the server's looks at the folder.
    std::this_thread::sleep_for(1ms * (random_() % 100));
    write_whole_file(file_, std::string(starter_).replace(starter_.find(first_code), first_code.size(), code));
    const Clock::time_point saved = Clock::now();
    while (code_in_new_room(room) != code) {
      if (seconds_since(saved) > 30) throw std::runtime_error("the server does not reload");
      std::this_thread::sleep_for(10ms);
    }
    const double seconds = seconds_since(saved);
    reactor_.run_each(std::span(&room, 1), &NoughtsRoom::play);
    return seconds;
  }

  double resident_mib() const { return server_->resident_mib(); }

 private:
  std::string code_in_new_room(NoughtsRoom& room) {
    std::string code;
    room.start("noughts", [&] { room.move_out_of_turn([&](std::string_view refusal) { code = refusal; }); });
    reactor_.run_until([&] { return !code.empty(); });
    return code;
  }

  ScratchFolder games_{"games"};
  std::filesystem::path file_;
  std::string starter_;
  std::optional<Server> server_;
  Reactor reactor_;
  std::deque<NoughtsRoom> rooms_;
  std::minstd_rand random_{std::random_device()()};
  std::size_t version_ = 0;
};

double median_seconds_in_lua() {
  WatchedStarter starter({"lua", "game.lua", 1});
  std::vector<double> seconds(lua_reloads);
  for (double& taken : seconds) taken = starter.reload();
  return median(seconds);
}

}  // namespace

void measure(const Arguments& /*arguments*/) {
  const double lua = median_seconds_in_lua();
  WatchedStarter starter({"csharp", "Noughts.cs", 0});
  std::vector<double> seconds;
  std::vector<double> sample;
  std::vector<double> memory;
  for (int count = 1; count <= reloads; ++count) {
    seconds.push_back(starter.reload());
    sample.push_back(starter.resident_mib());
    if (count % reloads_in_memory_sample != 0) continue;
    memory.push_back(median(std::exchange(sample, {})));
    fmt::print("Up to reload {}: {:.0f} MiB resident\n", count, memory.back());
  }
  fmt::print("From saving to the new rules: first {:.2f} s, median {:.2f} s, longest {:.2f} s (target: under 1 s)\n",
             seconds.front(), median(seconds), quantile(seconds, 1));
  fmt::print("C# / Lua, which takes {:.2f} s: {:.2f}\n", lua, median(seconds) / lua);
  fmt::print("Memory in the last {} reloads / in the first: {:.2f} (target: flat)\n", reloads_in_memory_sample,
             memory.back() / memory.front());
}

}  // namespace parlor::bench::csharp_reloads
