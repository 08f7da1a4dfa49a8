#include <fmt/core.h>

#include <algorithm>
#include <deque>
#include <random>

#include "base/json.h"
#include "base/patch.h"
#include "bench/benchmarks.h"
#include "bench/support/client.h"
#include "bench/support/disturbance.h"
#include "bench/support/server.h"
#include "games/gomoku/gomoku.h"
#include "replication/view.h"

namespace parlor::bench::bot_load {
namespace {

using namespace std::chrono_literals;
using gomoku::Gomoku;

constexpr int table_count = 200;

struct Game {
  std::string_view name;
  int seats;
  bool has_autoplay;
};

/// The person that a table of bots needs. It plays match after match, through a bot of its own where the game allows.
class Host {
 public:
  Host(Reactor& reactor, Game game, unsigned seed) : client_(reactor), game_(game), random_(seed) {
    client_.on_push = [this](std::string_view topic, Node data) { follow(topic, data); };
  }

  void sit_down(std::uint16_t port, const Task& done) {
    client_.connect(port);
    client_.call("auth.guest");
    client_.call("room.create", from_json(fmt::format(R"({{"game": "{}"}})", game_.name)));
    for (int seat = 1; seat < game_.seats; ++seat) client_.call("room.add_bot", encode(match::AddBot{max_bot_level}));
    client_.call("room.ready", [done](Node) { done(); });
  }

  void leave(const Task& done) {
    client_.on_push = nullptr;
    client_.call("room.leave", [done](Node) { done(); });
  }

  int changes_seen() const { return changes_seen_; }

 private:
  void follow(std::string_view topic, Node data) {
    if (topic != "view" && topic != "patch") return;
    room_ = topic == "view" ? Data(data) : apply_patch(room_.node(), data);
    const auto stage = decode<replication::MatchView>(room_.node());
    const bool new_phase = std::exchange(phase_, stage.phase) != stage.phase;
    if (!data.find("view")) return;
    ++changes_seen_;
    if (phase_ == match::Phase::over && new_phase) client_.call("room.ready");
    if (phase_ != match::Phase::playing) return;
    if (!game_.has_autoplay) return answer_bot(decode<Gomoku::View>(stage.view.node()));
    if (new_phase) client_.call("room.autoplay", encode(match::SetAutoplay{true}));
  }

  /// Any free point near the middle, where it gives the bot something to think about.
  void answer_bot(const Gomoku::View& view) {
    if ((view.turn == gomoku::Colour::black) != (view.black == 0)) return;
    for (int tries = 0;; ++tries) {
      const int reach = std::min(2 + tries / 10, gomoku::board_size / 2);
      std::uniform_int_distribution<int> line(gomoku::board_size / 2 - reach, gomoku::board_size / 2 + reach);
      const gomoku::Point point{line(random_), line(random_)};
      if (std::ranges::count(view.moves, point) > 0) continue;
      const auto [x, y] = point;
      return client_.call("room.act", encode(Gomoku::Command(gomoku::Place{x, y})));
    }
  }

  Client client_;
  Game game_;
  std::minstd_rand random_;
  Data room_;
  match::Phase phase_ = match::Phase::waiting;
  int changes_seen_ = 0;
};

class BotTables final : public Disturbance {
 public:
  BotTables(Reactor& reactor, std::uint16_t port, Game game) : reactor_(reactor), port_(port), game_(game) {
    for (unsigned seed = 1; seed <= table_count; ++seed) hosts_.emplace_back(reactor, game, seed);
  }

  /// Over a second, or the tables would keep moving in step.
  void start() override {
    Clock::time_point due = Clock::now();
    reactor_.run_each(hosts_, [&](Host& host, const Task& done) {
      reactor_.at(due += 1000ms / table_count, [this, &host, done] { host.sit_down(port_, done); });
    });
  }

  void stop() override { reactor_.run_each(hosts_, &Host::leave); }

  std::string summary() const override {
    int changes = 0;
    for (const Host& host : hosts_) changes += host.changes_seen();
    return fmt::format("{} tables of {}: their games changed {} times", table_count, game_.name, changes);
  }

 private:
  Reactor& reactor_;
  std::uint16_t port_;
  Game game_;
  std::deque<Host> hosts_;
};

}  // namespace

void measure(const Arguments& flags) {
  for (const Game game : {Game{"doudizhu", 3, true}, Game{"gomoku", 2, false}}) {
    const Server server(flags);
    Reactor reactor;
    BotTables tables(reactor, server.port(), game);
    compare_latency(reactor, server, tables);
  }
}

}  // namespace parlor::bench::bot_load
