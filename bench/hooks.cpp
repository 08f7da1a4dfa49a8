#include <fmt/core.h>

#include <deque>
#include <fstream>

#include "base/json.h"
#include "bench/benchmarks.h"
#include "bench/support/client.h"
#include "bench/support/server.h"
#include "bench/support/statistics.h"

namespace parlor::bench::hooks {
namespace {

constexpr int tables = 250;
constexpr int visits_in_a_round = 20;  // Each table has so many.
constexpr int rounds = 5;

constexpr std::string_view rules = R"(
local game = { seats = { min = 2, max = 6 }, late_join = true }
game.fields = { commands = { pass = {} }, view = { passes = "int" } }
function game.setup() return { passes = 0 } end
function game.check() end
function game.apply(state) state.passes = state.passes + 1 end
function game.view(state) return state end
return game
)";

constexpr std::string_view passing_data = R"(
local routes = {}
routes.on_enter = { args = { chips = "1..100" }, run = function(context, entry) return { chips = entry.args.chips } end }
function routes.on_exit(context, exit) assert(exit.data.chips == 10) end
return routes
)";

constexpr std::string_view buying_in = R"(
local routes = { calls = {} }
routes.calls.gift = { run = function(context) context.wallet.add("coins", 10, "gift") end }
routes.on_enter = {
  args = { chips = "1..100" },
  run = function(context, entry)
    if not context.wallet.add("coins", -entry.args.chips, "buy-in") then return nil, "too_poor", "you lack the coins" end
    return { chips = entry.args.chips }
  end,
}
function routes.on_exit(context, exit) context.wallet.add("coins", exit.data.chips, "payout") end
return routes
)";

void write_game(const ScratchFolder& games, std::string_view name, std::string_view routes) {
  std::filesystem::create_directory(games.path() / name);
  std::ofstream(games.path() / name / "game.lua") << rules;
  if (!routes.empty()) std::ofstream(games.path() / name / "routes.lua") << routes;
}

/// Its host stays, so that no room is made or closed during a round. The visitor's gift pays for one buy-in, so the
/// next is refused unless the payout has come.
class Table {
 public:
  explicit Table(Reactor& reactor) : host_(reactor), visitor_(reactor) {}

  void open(std::uint16_t port, std::string_view game, const Task& done) {
    for (Client* client : {&host_, &visitor_}) {
      client->connect(port);
      client->call("auth.guest");
      client->call("buy_in.gift");
    }
    const Data wanted = from_json(fmt::format(R"({{"game": "{}", "args": {{"chips": 10}}}})", game));
    host_.call("room.create", wanted, [this, done](Node created) {
      entry_ = from_json(fmt::format(R"({{"room": "{}", "args": {{"chips": 10}}}})", created.find("room")->text()));
      visit(1, done);
    });
  }

  /// wallet.get waits for the last on_exit, so all of the hooks' work is done when `done` is called.
  void visit(int times, const Task& done) {
    if (times == 0) return visitor_.call("wallet.get", [done](Node wallet) { check_paid_back(wallet, done); });
    visitor_.call("room.join", entry_, [this, times, done](Node) {
      visitor_.call("room.leave", [this, times, done](Node) { visit(times - 1, done); });
    });
  }

 private:
  static void check_paid_back(Node wallet, const Task& done) {
    if (wallet.find("balances")->find("coins")->integer() != 10) throw std::runtime_error("a payout is missing");
    done();
  }

  Client host_;
  Client visitor_;
  Data entry_;
};

struct Hall {
  std::string_view game;
  std::string_view routes;
  std::deque<Table> tables{};
  std::vector<double> microseconds{};  // This has the server's CPU for one visit, in each round.
};

void play_round(const Server& server, Reactor& reactor, Hall& hall) {
  const double before = server.cpu_seconds();
  reactor.run_each(hall.tables, [](Table& table, const Task& done) { table.visit(visits_in_a_round, done); });
  hall.microseconds.push_back((server.cpu_seconds() - before) * 1e6 / (tables * visits_in_a_round));
  fmt::print("{:<10}{:>6.0f} us of the server's CPU to enter and leave\n", hall.game, hall.microseconds.back());
}

void report(std::string_view title, const Hall& hooked, const Hall& plain) {
  std::vector<double> ratios;
  for (int round = 0; round < rounds; ++round) ratios.push_back(hooked.microseconds[round] / plain.microseconds[round]);
  fmt::print("{}: {:.0f} us / {:.0f} us without hooks: {:.2f}, the median of {:.2f} to {:.2f} (target: at most 2)\n",
             title, median(hooked.microseconds), median(plain.microseconds), median(ratios), quantile(ratios, 0),
             quantile(ratios, 1));
}

}  // namespace

void measure(const Arguments& args) {
  Reactor reactor;
  std::array halls{Hall{"plain", ""}, Hall{"data_only", passing_data}, Hall{"buy_in", buying_in}};
  const ScratchFolder games("games");
  for (const Hall& hall : halls) write_game(games, hall.game, hall.routes);
  Arguments flags{"--games", games.path().string()};
  flags.insert(flags.end(), args.begin(), args.end());
  const Server server(flags);

  for (Hall& hall : halls) {
    while (std::ssize(hall.tables) < tables) hall.tables.emplace_back(reactor);
    reactor.run_each(hall.tables, [&](Table& table, const Task& done) { table.open(server.port(), hall.game, done); });
  }
  for (int round = 0; round < rounds; ++round) {
    for (Hall& hall : halls) play_round(server, reactor, hall);
  }

  const auto& [plain, data_only, buy_in] = halls;
  report("Hooks that pass data", data_only, plain);
  report("A buy-in and a payout", buy_in, plain);
}

}  // namespace parlor::bench::hooks
