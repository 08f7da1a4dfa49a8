// For the comparison the server runs in this process, since the binary has no tic-tac-toe in C++.
#include <fmt/core.h>
#include <malloc.h>

#include <algorithm>
#include <fstream>

#include "base/embedded.h"
#include "base/json.h"
#include "bench/benchmarks.h"
#include "bench/support/client.h"
#include "bench/support/scratch_folder.h"
#include "bench/support/server.h"
#include "bench/support/statistics.h"
#include "host/built_in_games.h"
#include "host/server.h"
#include "parlor/rules_of.h"
#include "platform/process.h"

namespace parlor::bench::lua {
namespace {

struct Mark {
  static constexpr std::string_view name = "mark";
  int cell = 0;
};
PARLOR_FIELDS(Mark, cell)

/// The Lua starter's rules.
struct Noughts {
  static constexpr Info info{.name = "in_cpp"};
  struct Options {};
  struct View {
    std::array<Viewer, 9> board{};
    Viewer turn;
  };
  using State = View;
  using Command = std::variant<Mark>;

  static State setup(const Options&, Step& step) { return {.turn = step.first_seat()}; }
  static Verdict check(const State& state, Seat seat, const Command& command) {
    if (seat != state.turn) return Refusal{"not_your_turn", "wait for the other player"};
    return state.board.at(std::get<Mark>(command).cell - 1) ? Refusal{"occupied", "that cell is taken"} : Verdict();
  }
  static void apply(State& state, Seat seat, const Command& command, Step& step) {
    constexpr std::array<std::array<int, 3>, 8> lines{
        {{0, 1, 2}, {3, 4, 5}, {6, 7, 8}, {0, 3, 6}, {1, 4, 7}, {2, 5, 8}, {0, 4, 8}, {2, 4, 6}}};
    state.board.at(std::get<Mark>(command).cell - 1) = seat;
    state.turn.reset();
    for (const auto& line : lines) {
      if (std::ranges::all_of(line, [&](int cell) { return state.board[cell] == seat; }))
        return step.finish({{seat}, "line"});
    }
    if (std::ranges::count(state.board, Viewer()) == 0) return step.finish({{}, "full_board"});
    state.turn = 1 - seat;
  }
  static View view(const State& state, Viewer) { return state; }
  static bool awaits(const State& state, Seat seat) { return seat == state.turn; }
};
PARLOR_FIELDS(Noughts::View, board, turn)

constexpr std::array drawn_match{1, 2, 3, 5, 4, 6, 8, 7, 9};

constexpr int batch = 250;  // of connections, so that the listen queue never overflows

void write_starter(const ScratchFolder& games, std::string_view addition) {
  const Files starter = as_files(lua_starter());
  std::string game = std::ranges::find(starter, "game.lua", &File::name)->text;
  std::filesystem::create_directories(games.path() / "in_lua");
  std::ofstream(games.path() / "in_lua/game.lua") << game.insert(game.rfind("return game"), addition);
}

struct Pair {
  explicit Pair(Reactor& reactor) : players{Client(reactor), Client(reactor)} {}

  void open(std::uint16_t port, std::string_view game, const Task& done) {
    for (Client& player : players) {
      player.connect(port);
      player.call("auth.guest");
    }
    players[0].call("room.create", from_json(fmt::format(R"({{"game": "{}"}})", game)), [this, done](Node created) {
      players[0].call("room.ready");
      players[1].call("room.join", join_args(created));
      players[1].call("room.ready", [this, done](Node) { players[0].call("room.view", [done](Node) { done(); }); });
    });
  }

  void play(const Task& done) {
    if (moves == drawn_match.size()) return done();
    players[moves % 2].call("room.act", encode(Noughts::Command(Mark{drawn_match[moves]})), [this, done](Node) {
      ++moves;
      play(done);
    });
  }

  std::array<Client, 2> players;
  std::size_t moves = 0;
};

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
      for (int count = 0; count < batch; ++count) pairs_.emplace_back(reactor_);
      reactor_.run_each(std::ranges::subrange(pairs_.end() - batch, pairs_.end()),
                        [&](Pair& pair, const Task& done) { pair.open(port, game, done); });
    }
    bytes_a_room = (static_cast<double>(mallinfo2().uordblks) - heap_before) / static_cast<double>(pairs_.size());
  }

  /// Plays every match to its end. A refused move or a dropped link throws.
  double moves_per_second() {
    const Clock::time_point start = Clock::now();
    reactor_.run_each(pairs_, &Pair::play);
    return static_cast<double>(pairs_.size() * drawn_match.size()) / seconds_since(start);
  }

  double bytes_a_room = 0;

 private:
  ScratchFolder folder_;
  std::optional<host::Server> server_;
  Reactor reactor_;
  std::deque<Pair> pairs_;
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
    const auto [cpp_rate, cpp_bytes] = run("in_cpp");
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
