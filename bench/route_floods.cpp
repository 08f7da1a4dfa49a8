#include <fmt/core.h>

#include <fstream>
#include <future>
#include <thread>

#include "base/json.h"
#include "bench/benchmarks.h"
#include "bench/support/archers.h"
#include "bench/support/disturbance.h"
#include "games/jungle/jungle.h"

namespace parlor::bench::route_floods {
namespace {

using namespace std::chrono_literals;

constexpr int link_count = 500;
constexpr int calls_in_flight = 4;

// Its first command makes a state of 200 KiB, and all later ones are refused.
constexpr std::string_view heavy_game = R"(return {
  seats = 1,
  fields = { commands = { poke = {} }, view = {} },
  setup = function() return { cells = {} } end,
  view = function() return {} end,
  check = function(state)
    if #state.cells > 0 then return "refused", "once only" end
  end,
  apply = function(state)
    for cell = 1, 10000 do state.cells[cell] = { cell, "a cell's text" } end
  end,
})";

struct Call {
  std::string route;
  std::string args = "{}";
};

struct Flood {
  std::string name;
  std::vector<Call> set_up;
  std::vector<Call> repeated;
  std::string signal{};  // relayed before each of those
};

std::vector<Flood> floods() {
  const Call sign_in{"auth.guest"};
  const Call poke{"room.act", R"({"do":"poke"})"};
  const auto create = [](std::string_view wanted) { return Call{"room.create", fmt::format("{{{}}}", wanted)}; };
  return {
      {"doudizhu.moves", {}, {{"doudizhu.moves", R"({"hand":"333444555666778899TJ"})"}}},
      {"game.describe", {}, {{"game.describe", R"({"game":"doudizhu"})"}}},
      {"room.list", {}, {{"room.list", R"({"limit":200})"}}},
      {"leaderboard.top", {}, {{"leaderboard.top", R"({"game":"gomoku","limit":100})"}}},
      {"save.put", {sign_in}, {{"save.put", fmt::format(R"({{"slot":"a","data":"{}"}})", std::string(2000, 'x'))}}},
      {"room.ready", {sign_in, create(R"("game":"doudizhu")")}, {{"room.ready"}}},
      {"rematch",
       {sign_in, create(R"("game":"gomoku")"), {"room.add_bot"}},
       {{"room.ready"}, {"room.act", R"({"do":"resign"})"}}},
      {"room.send",
       {sign_in, {"room.join_or_create", R"({"game":"relay","options":{"seats":50}})"}},
       {{"game.list"}},
       std::string(200, 'x')},
      {"room.act", {sign_in, create(R"("game":"heavy")"), {"room.ready"}, poke}, {poke}},
  };
}

/// One address's links, on a thread of their own so that they do not hold up the clients that are timed.
class Flooders {
 public:
  /// Returns once each link has made its first calls.
  Flooders(const Flood& flood, std::uint16_t port) : flood_(flood), signal_(encode(flood.signal)) {
    for (int link = 0; link < link_count; ++link) clients_.emplace_back(reactor_);
    reactor_.run_each(clients_, [&](Client& client, const Task& done) {
      client.connect_as_stranger(port);
      for (const Call& call : flood.set_up) client.call(call.route, from_json(call.args));
      client.call("game.list", [done](Node) { done(); });
    });
  }

  void start() {
    running_ = std::async(std::launch::async, [this] {
      for (Client& client : clients_) {
        for (int call = 0; call < calls_in_flight; ++call) send_next(client);
      }
      reactor_.run_until([this] { return stopping_.load(); });
      clients_.clear();
    });
  }

  /// Returns how many calls were answered.
  int stop() {
    stopping_ = true;
    running_.get();
    return answered_;
  }

 private:
  void send_next(Client& client) {
    const Call& call = flood_.repeated[sent_[&client]++ % flood_.repeated.size()];
    const auto go_on = [this, &client](auto) {
      ++answered_;
      send_next(client);
    };
    const auto on_refusal = [go_on](std::string_view code) {
      if (code != "refused") throw std::runtime_error(fmt::format("a call was refused with {}", code));
      go_on(code);
    };
    if (!flood_.signal.empty()) client.notify("room.send", signal_.node());
    client.call(call.route, from_json(call.args), go_on, on_refusal);
  }

  const Flood& flood_;
  Data signal_;
  Reactor reactor_;
  std::deque<Client> clients_;
  std::map<const Client*, std::size_t> sent_;
  int answered_ = 0;
  std::atomic<bool> stopping_ = false;
  std::future<void> running_;
};

/// It begins with the flood, so the burst that an address is allowed is measured too.
class FloodBesideDuel final : public Disturbance {
 public:
  FloodBesideDuel(Reactor& reactor, const Flood& flood, const Server& server)
      : server_(server), flooders_(flood, server.port()) {
    for (int seat = 0; seat < 2; ++seat)
      pilots_.emplace_back(reactor, [](std::int64_t) { return encode(jungle::Control{.move = {100, 0}}); });
    std::this_thread::sleep_for(2s);  // until the address has its allowance back
    bool started = false;
    start_duel(pilots_[0].client(), pilots_[1].client(), server.port(), [&] { started = true; });
    reactor.run_until([&] { return started; });
    for (Pilot& pilot : pilots_) pilot.steer_from(Clock::now(), Clock::duration(1s) / jungle::tick_rate);
  }

  void start() override {
    pilots_[0].take_arrivals();
    began_ = Clock::now();
    flooders_.start();
  }

  void stop() override {
    const double seconds = seconds_since(began_);
    const auto ticks = static_cast<double>(pilots_[0].take_arrivals().size());
    summary_ = fmt::format("the duel: {:.1f} ticks a second (target: at least 29); the flood: {:.0f} calls a second",
                           ticks / seconds, flooders_.stop() / seconds);
    // The quiet figure must not include the server's work for 500 links that have gone.
    for (double before = 0; server_.cpu_seconds() - before > 0.05; std::this_thread::sleep_for(500ms))
      before = server_.cpu_seconds();
  }

  std::string summary() const override { return summary_; }

 private:
  const Server& server_;
  Flooders flooders_;
  std::deque<Pilot> pilots_;
  Clock::time_point began_;
  std::string summary_;
};

}  // namespace

void measure(const Arguments& names) {
  const ScratchFolder games("games");
  std::filesystem::create_directory(games.path() / "heavy");
  std::ofstream(games.path() / "heavy/game.lua") << heavy_game;
  for (const Flood& flood : floods()) {
    if (!names.empty() && names.front() != flood.name) continue;
    fmt::print("\n{}\n", flood.name);
    // More guests only make the set-up shorter. The limits on work are the defaults.
    const Server server({"--threads", "1", "--games", games.path(), "--set", "address.guests_per_minute=1000"});
    Reactor reactor;
    FloodBesideDuel disturbance(reactor, flood, server);

    compare_latency(reactor, server, disturbance);
  }
}

}  // namespace parlor::bench::route_floods
