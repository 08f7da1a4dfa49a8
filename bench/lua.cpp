// For the comparison the server runs in this process, since the binary has no tic-tac-toe in C++.
#include <fmt/core.h>
#include <malloc.h>

#include <algorithm>
#include <fstream>

#include "base/embedded.h"
#include "base/json.h"
#include "bench/benchmarks.h"
#include "bench/support/noughts_room.h"
#include "bench/support/scratch_folder.h"
#include "bench/support/server.h"
#include "bench/support/statistics.h"
#include "bench/swarm/noughts.h"
#include "host/built_in_games.h"
#include "host/server.h"
#include "parlor/rules_of.h"
#include "platform/process.h"

namespace parlor::bench::lua {
namespace {

using noughts::Mark;
using noughts::Noughts;

constexpr int batch = 250;  // of connections, so that the listen queue never overflows

void write_starter(const ScratchFolder& games, std::string_view addition) {
  const Files starter = as_files(lua_starter());
  std::string game = std::ranges::find(starter, "game.lua", &File::name)->text;
  std::filesystem::create_directories(games.path() / "in_lua");
  std::ofstream(games.path() / "in_lua/game.lua") << game.insert(game.rfind("return game"), addition);
}

/// A server with both games, and matches of one that have started.
class Hall {
 public:
  Hall(std::string_view game, int rooms) {
    write_starter(folder_, "");
    host::Settings settings;
    settings.database.data = folder_.path() / "data";
    settings.games_folder = folder_.path();
    settings.any_ports = true;
    settings.unthrottled = {"127.0.0.0/8"};
    settings.link.timeout_ms = 600'000;
    match::Catalog games = host::built_in_games();
    games.emplace(Noughts::info.name, rules_of<Noughts>());
    server_.emplace(settings, host::Content(games));

    const std::uint16_t port = server_->ports().at("tcp");
    const auto heap_before = static_cast<double>(mallinfo2().uordblks);
    while (std::ssize(pairs_) < rooms) {
      for (int count = 0; count < batch; ++count) pairs_.emplace_back(reactor_, 1).sign_in(port);
      reactor_.run_each(std::ranges::subrange(pairs_.end() - batch, pairs_.end()),
                        [&](NoughtsRoom& pair, const Task& done) { pair.start(game, done); });
    }
    bytes_a_room = (static_cast<double>(mallinfo2().uordblks) - heap_before) / static_cast<double>(pairs_.size());
  }

  /// Plays every match to its end. A refused move or a dropped link throws.
  double moves_per_second() {
    const Clock::time_point start = Clock::now();
    reactor_.run_each(pairs_, &NoughtsRoom::play);
    return static_cast<double>(pairs_.size() * NoughtsRoom::drawn_match.size()) / seconds_since(start);
  }

  double bytes_a_room = 0;

 private:
  ScratchFolder folder_;
  std::optional<host::Server> server_;
  Reactor reactor_;
  std::deque<NoughtsRoom> pairs_;
};

/// Alone in its room, so that 10,000 rooms fit a limit of 20,000 descriptors.
struct Loner {
  explicit Loner(Reactor& reactor) : client(reactor) {}

  void open(std::uint16_t port, const Task& done) {
    client.connect(port);
    client.call("auth.guest");
    client.call("room.create", from_json(R"({"game": "in_lua"})"));
    client.call("room.ready", [done](Node) { done(); });
  }

  /// Moves until the new version shows, and then checks that the room has counted every move.
  void play(const Task& done) {
    client.call("room.act", encode(Noughts::Command(Mark{1})), [this, done](Node) {
      ++moves;
      client.call("room.view", [this, done](Node room) {
        const Node view = *room.find("view");
        if (view.find("marks")->integer() != moves) throw std::runtime_error("a move was lost");
        if (view.find("version")->integer() == 2) {
          done();
        } else {
          play(done);
        }
      });
    });
  }

  Client client;
  int moves = 0;
};

/// A refused move or a dropped link throws.
void reload_during_play(int rooms) {
  const auto counter = [](int version) {
    return fmt::format(R"(game.seats, game.fields.view = 1, {{ marks = "int", version = "int" }}
                          function game.apply(state) state.marks = state.marks + 1 end
                          function game.view(state) return {{ marks = state.marks, version = {} }} end
                          function game.upgrade() end
                       )",
                       version);
  };
  const ScratchFolder games("games");
  write_starter(games, counter(1));
  const Server server({"--games", games.path().string(), "--watch"});
  Reactor reactor;
  std::deque<Loner> loners;
  while (std::ssize(loners) < rooms) {
    for (int count = 0; count < batch; ++count) loners.emplace_back(reactor);
    reactor.run_each(std::ranges::subrange(loners.end() - batch, loners.end()),
                     [&](Loner& loner, const Task& done) { loner.open(server.port(), done); });
  }
  write_starter(games, counter(2));
  const Clock::time_point start = Clock::now();
  reactor.run_each(loners, &Loner::play);
  int moves = 0;
  for (const Loner& loner : loners) moves += loner.moves;
  fmt::print("{} rooms moved to a new version within {:.1f} s, during {} moves, with none lost and no link dropped\n",
             loners.size(), seconds_since(start), moves);
}

}  // namespace

void measure(const Arguments& args) {
  constexpr int rooms = 2000;
  constexpr int rounds = 3;
  platform::prepare_process();
  std::vector<double> ratios;
  std::vector<double> extra_bytes;
  const auto run = [](std::string_view game) {
    Hall hall(game, rooms);
    const double rate = hall.moves_per_second();
    fmt::print("{:<8}{:>8.0f} moves/s {:>8.0f} B of heap a room, with its clients\n", game, rate, hall.bytes_a_room);
    return std::pair(rate, hall.bytes_a_room);
  };
  for (int round = 0; round < rounds; ++round) {
    const auto [cpp_rate, cpp_bytes] = run(Noughts::info.name);
    const auto [lua_rate, lua_bytes] = run("in_lua");
    ratios.push_back(lua_rate / cpp_rate);
    extra_bytes.push_back(lua_bytes - cpp_bytes);
  }
  fmt::print("Lua / C++: {:.2f}, the median of {:.2f} to {:.2f} (target: at least 0.5)\n", median(ratios),
             quantile(ratios, 0), quantile(ratios, 1));
  fmt::print("An idle Lua room costs {:.0f} B more (target: at most 65536)\n", median(extra_bytes));

  reload_during_play(args.empty() ? 10'000 : std::stoi(args.front()));
}

}  // namespace parlor::bench::lua
