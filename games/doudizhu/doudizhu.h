// Dou Dizhu: a landlord against two peasants. A match is one hand, with its redeals.
#pragma once

#include "games/doudizhu/combos.h"
#include "parlor/game.h"

namespace parlor::doudizhu {

inline constexpr int seat_count = 3;
inline constexpr int max_points = 3;
inline constexpr int max_redeals = 3;

constexpr Seat seat_after(Seat seat) { return (seat + 1) % seat_count; }

enum class Bidding { points, rob, none };
PARLOR_ENUM(Bidding, points, rob, none)

enum class Stage { waiting, bidding, playing, over };
PARLOR_ENUM(Stage, waiting, bidding, playing, over)

enum class Spring { spring, anti_spring };
PARLOR_ENUM(Spring, spring, anti_spring)

struct Bid {
  static constexpr std::string_view name = "bid";
  int points = 0;
};
PARLOR_FIELDS(Bid, points)

/// Calls for the landlord's role, or robs it if someone has already called.
struct Call {
  static constexpr std::string_view name = "call";
};

struct Pass {
  static constexpr std::string_view name = "pass";
};

struct Play {
  static constexpr std::string_view name = "play";
  Cards cards;
};
PARLOR_FIELDS(Play, cards)

struct Shuffled {
  static constexpr std::string_view name = "shuffled";
  int redeals = 0;
};
PARLOR_FIELDS(Shuffled, redeals)

struct BidMade {
  Seat seat = 0;
  int points = 0;  // The stake that it names, or 0 for a pass.
};
PARLOR_FIELDS(BidMade, seat, points)

struct PlayMade {
  Seat seat = 0;
  Cards cards{};
  std::optional<Combo> combo{};  // This is empty for a pass.
};
PARLOR_FIELDS(PlayMade, seat, cards, combo)

struct MovesQuery {
  static constexpr std::string_view name = "moves";
  std::string hand;
  std::optional<std::string> last;
};
PARLOR_FIELDS(MovesQuery, hand, last)

struct MovesAnswer {
  std::vector<std::string> moves;
};
PARLOR_FIELDS(MovesAnswer, moves)

struct DouDizhu {
  static constexpr Info info{.name = "doudizhu",
                             .rules_version = 1,
                             .seats = seat_count,
                             .secrets = true,
                             .bots_cover = true,
                             .turn_ms = 30'000};

  struct Options {
    Bidding bidding = Bidding::points;
  };

  struct State {
    Bidding bidding = Bidding::points;
    Stage stage = Stage::bidding;
    Seat turn = 0;
    int redeals = 0;
    std::array<Cards, seat_count> hands{};  // Each hand is in ascending order.
    Cards extra{};
    std::vector<BidMade> bids{};
    std::optional<Seat> landlord{};
    std::vector<PlayMade> plays{};
    std::optional<Spring> spring{};
  };

  struct View {
    Stage stage = Stage::waiting;
    Bidding bidding = Bidding::points;
    std::optional<Seat> turn{};
    Cards hand{};
    std::array<int, seat_count> cards_left{};
    int redeals = 0;
    std::vector<BidMade> bids{};
    std::optional<Seat> landlord{};
    Cards extra{};
    int stake = 0;
    int multiplier = 1;
    std::vector<PlayMade> plays{};
    std::optional<PlayMade> to_beat{};
    std::optional<Spring> spring{};
    std::vector<Cards> hands{};  // This is empty until the hand is over.
  };

  using Command = std::variant<Bid, Call, Pass, Play>;
  using Query = std::variant<MovesQuery>;

  static State setup(const Options& options, Step& step);
  static Verdict check(const State& state, Seat seat, const Command& command);
  static void apply(State& state, Seat seat, const Command& command, Step& step);
  static void on_seat(State& state, Seat seat, SeatChange change, Step& step);
  static bool awaits(const State& state, Seat seat);
  static void on_clock(State& state, Seat seat, Step& step);
  static View view(const State& state, Viewer viewer);
  static Command bot(const View& view, BotTurn& turn);
  static MovesAnswer answer(const MovesQuery& query);
};
PARLOR_FIELDS(DouDizhu::Options, bidding)
PARLOR_FIELDS(DouDizhu::State, bidding, stage, turn, redeals, hands, extra, bids, landlord, plays, spring)
PARLOR_FIELDS(DouDizhu::View, stage, bidding, turn, hand, cards_left, redeals, bids, landlord, extra, stake, multiplier,
              plays, to_beat, spring, hands)

}  // namespace parlor::doudizhu
