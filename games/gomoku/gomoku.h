// Five in a row, under the freestyle, standard or Renju rule.
#pragma once

#include "games/gomoku/board.h"
#include "parlor/game.h"

namespace parlor::gomoku {

enum class Rule { freestyle, standard, renju };
PARLOR_ENUM(Rule, freestyle, standard, renju)

constexpr Overline overline_rule(Rule rule, Stone mover) {
  const bool wins = rule == Rule::freestyle || (rule == Rule::renju && mover == Stone::white);
  return wins ? Overline::wins : Overline::does_not_win;
}

enum class Colour { black, white };
PARLOR_ENUM(Colour, black, white)

enum class Winner { black, white, draw };
PARLOR_ENUM(Winner, black, white, draw)

struct Place {
  static constexpr std::string_view name = "place";
  int x = 0;
  int y = 0;
};
PARLOR_FIELDS(Place, x, y)

struct Resign {
  static constexpr std::string_view name = "resign";
};

struct Gomoku {
  static constexpr Info info{.name = "gomoku", .rules_version = 1, .seats = 2};

  struct Options {
    Rule rule = Rule::freestyle;
  };

  struct State {
    Rule rule = Rule::freestyle;
    Seat black = 0;
    std::vector<Point> moves{};
    std::optional<Winner> winner{};
    std::vector<Point> line{};
    // This is kept so that it is computed once for each move, and not once for each viewer.
    std::vector<Point> forbidden{};
  };

  struct View {
    std::vector<Point> moves;
    Seat black = 0;
    std::optional<Colour> turn;
    std::optional<Winner> winner;
    std::vector<Point> line;
    std::vector<Point> forbidden;
    Rule rule = Rule::freestyle;
  };

  using Command = std::variant<Place, Resign>;

  static State setup(const Options& options, Step& step);
  static Verdict check(const State& state, Seat seat, const Command& command);
  static void apply(State& state, Seat seat, const Command& command, Step& step);
  static void on_seat(State& state, Seat seat, SeatChange change, Step& step);
  static bool awaits(const State& state, Seat seat);
  static void on_clock(State& state, Seat seat, Step& step);
  static View view(const State& state, Viewer viewer);
  static Command bot(const View& view, BotTurn& turn);
};
PARLOR_FIELDS(Gomoku::Options, rule)
PARLOR_FIELDS(Gomoku::State, rule, black, moves, winner, line, forbidden)
PARLOR_FIELDS(Gomoku::View, moves, black, turn, winner, line, forbidden, rule)

}  // namespace parlor::gomoku
