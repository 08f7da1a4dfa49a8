// Matches between bots, played on the rules alone, and the report of how one side did.
#pragma once

#include <functional>
#include <stdexcept>

#include "bench/support/program.h"
#include "parlor/game.h"

namespace parlor::bench {

template <class Game>
using Player = std::function<typename Game::Command(const typename Game::View&, BotTurn&)>;

/// One match of a game without timers, which seat 0 opens. The same seed gives the same deal.
template <class Game>
class Duel final : private Step {
 public:
  Duel(const typename Game::Options& options, std::uint64_t seed)
      : random_(Random::from_number(seed)), choices_(random_.fork()), state_(Game::setup(options, *this)) {}

  typename Game::View view(Viewer viewer = {}) const { return Game::view(state_, viewer); }
  const std::optional<Result>& result() const { return result_; }

  Seat turn() const {
    Seat seat = 0;
    while (!Game::awaits(state_, seat)) ++seat;
    return seat;
  }

  /// Lets `player` move for the seat whose turn it is. Throws if the move is refused.
  void move(const Player<Game>& player) {
    BotTurn bot_turn{.seat = turn(), .random = choices_.fork()};
    const typename Game::Command command = player(view(bot_turn.seat), bot_turn);
    if (const Verdict refusal = Game::check(state_, bot_turn.seat, command)) throw std::runtime_error(refusal->message);
    Game::apply(state_, bot_turn.seat, command, *this);
  }

 private:
  int seats() const override { return Game::info.seats; }
  std::optional<SeatedPlayer> player(Seat) const override { return SeatedPlayer(); }
  void set_encoded_data(Seat, Data) override {}
  void set_encoded_property(std::string_view, Data) override {}
  Seat first_seat() const override { return 0; }
  Millis now() const override { return 0; }
  Random& random() override { return random_; }
  void set_timer(TimerId, Millis) override {}
  void cancel_timer(TimerId) override {}
  std::int64_t tick() const override { return 0; }
  bool is_guest(Seat) const override { return false; }
  int lag(Seat) const override { return 0; }
  void unrate() override {}
  void restart_clock(Seat) override {}
  void finish(Result result) override { result_ = std::move(result); }
  void emit_data(Audience, std::string_view, Data) override {}

  Random random_;
  Random choices_;
  std::optional<Result> result_;
  typename Game::State state_;
};

/// A bot's wins against one opponent, and the processor time of its moves.
class Tally {
 public:
  template <class Game>
  Player<Game> timed_bot(int level) {
    return [this, level](const typename Game::View& view, BotTurn& turn) {
      turn.level = level;
      const double began = processor_ms();
      typename Game::Command command = Game::bot(view, turn);
      move_ms_.push_back(processor_ms() - began);
      return command;
    };
  }

  void count(const Result& result, Seat bots_seat);
  void print(std::string_view opponent) const;

 private:
  static double processor_ms();

  int games_ = 0;
  int wins_ = 0;
  int draws_ = 0;
  std::vector<double> move_ms_;
};

struct DuelSettings {
  int seed = 1;
  int starts = 0;  // deals or openings; each is played from both sides
  int level = max_bot_level;
};

/// Reads `[SEED [STARTS [LEVEL]]]`, prints the settings and runs `duels`.
void run_duels(const Arguments& arguments, DuelSettings settings, const std::function<void(DuelSettings)>& duels);

/// Starts of different seeds never coincide.
constexpr std::uint64_t seed_of_start(DuelSettings settings, int start) {
  return static_cast<std::uint64_t>(settings.seed) << 32 | static_cast<std::uint64_t>(start);
}

}  // namespace parlor::bench
