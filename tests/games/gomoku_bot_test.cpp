#include <gtest/gtest.h>

#include <algorithm>

#include "games/gomoku/gomoku.h"
#include "games/gomoku/renju.h"

namespace parlor::test::gomoku_bot_test {
namespace {

using namespace gomoku;

constexpr int corner_size = 9;  // random stones stay in one corner, so that lines and fouls come soon

/// A position judged by the rules alone, with none of the bot's tables.
class Position {
 public:
  explicit Position(Rule rule, std::vector<Point> moves = {}) : view_{std::move(moves), 0, {}, {}, {}, {}, rule} {}

  Stone mover() const { return view_.moves.size() % 2 == 0 ? Stone::black : Stone::white; }
  Stone waiter() const { return view_.moves.size() % 2 == 0 ? Stone::white : Stone::black; }
  bool is_legal(Point point) const {
    const bool has_fouls = view_.rule == Rule::renju && mover() == Stone::black;
    return board_.holds(point, Stone::none) && !(has_fouls && foul_at(board_, point));
  }
  Position after(Point point) const {
    std::vector<Point> moves = view_.moves;
    moves.push_back(point);
    return Position(view_.rule, std::move(moves));
  }
  bool makes_five(Point point, Stone stone) const {
    return board_.holds(point, Stone::none) && std::ranges::any_of(directions, [&](Direction direction) {
             const int length = board_.run_through(point, direction, stone).length;
             return length == 5 || (length > 5 && overline_rule(view_.rule, stone) == Overline::wins);
           });
  }
  std::vector<Point> fives(Stone stone) const {
    std::vector<Point> points;
    for (int x = 0; x < board_size; ++x) {
      for (int y = 0; y < board_size; ++y) {
        if (makes_five({x, y}, stone)) points.push_back({x, y});
      }
    }
    return points;
  }

  /// For a mover who has no five.
  bool wins_by_fours(int fours) const {
    for (int x = 0; x <= corner_size && fours > 0; ++x) {
      for (int y = 0; y <= corner_size; ++y) {
        if (!has_three_in_reach({x, y}) || !is_legal({x, y})) continue;
        const Position next = after({x, y});
        const std::vector<Point> threats = next.fives(mover());
        if (threats.empty() || !next.fives(waiter()).empty()) continue;
        if (threats.size() > 1 || !next.is_legal(threats[0])) return true;
        if (next.after(threats[0]).wins_by_fours(fours - 1)) return true;
      }
    }
    return false;
  }

  Point random_move(Random& random) const {
    while (true) {
      const Point point{random.below(corner_size), random.below(corner_size)};
      if (is_legal(point) && !makes_five(point, mover())) return point;
    }
  }
  Point bots_move(BotTurn turn) const {
    const auto [x, y] = std::get<Place>(Gomoku::bot(view_, turn));
    EXPECT_TRUE(is_legal({x, y})) << *this;
    return {x, y};
  }

  friend std::ostream& operator<<(std::ostream& out, const Position& position) {
    return out << testing::PrintToString(position.view_.moves);
  }

 private:
  bool has_three_in_reach(Point point) const {
    return std::ranges::any_of(directions, [&](Direction direction) {
      int stones = 0;
      for (int offset = -4; offset <= 4; ++offset) stones += board_.holds(step(point, direction, offset), mover());
      return stones >= 3;
    });
  }

  Gomoku::View view_;
  Board board_{view_.moves};
};

class GomokuBot : public testing::TestWithParam<Rule> {};
INSTANTIATE_TEST_SUITE_P(EachRule, GomokuBot, testing::Values(Rule::freestyle, Rule::standard, Rule::renju));

TEST_P(GomokuBot, NeverMissesAWinOrABlockInOneMove) {
  int wins = 0;
  int blocks = 0;
  for (int seed = 1; seed <= 20; ++seed) {
    Random random = Random::from_number(seed);
    Position position(GetParam());
    for (int stones = 0; stones < 60; ++stones) {
      if (stones > 0) position = position.after(position.random_move(random));
      std::vector<Point> wanted = position.fives(position.mover());
      const bool can_win = !wanted.empty();
      if (!can_win) wanted = position.fives(position.waiter());
      std::erase_if(wanted, [&](Point point) { return !position.is_legal(point); });
      if (wanted.empty()) continue;
      if (can_win) {
        ++wins;
      } else {
        ++blocks;
      }
      const Point move = position.bots_move({.level = 1 + stones % max_bot_level});
      EXPECT_EQ(std::ranges::count(wanted, move), 1) << "seed " << seed << ": " << position;
    }
  }
  EXPECT_GT(wins, 50);
  EXPECT_GT(blocks, 50);
}

/// Returns how many fours the bot needed, each of which left at most one answer.
int play_out_the_fours(Position position) {
  for (int fours = 0;; ++fours) {
    const Point move = position.bots_move({});
    if (position.makes_five(move, position.mover())) return fours;
    position = position.after(move);
    const std::vector<Point> threats = position.fives(position.waiter());
    if (threats.empty() || !position.fives(position.mover()).empty()) {
      ADD_FAILURE() << "the last move does not force: " << position;
      return 0;
    }
    if (!position.is_legal(threats[0])) return fours + 1;
    position = position.after(threats[0]);
  }
}

TEST_P(GomokuBot, FindsEachWinByFoursThatBruteForceFinds) {
  int long_wins = 0;
  for (int seed = 1; seed <= 150; ++seed) {
    Random random = Random::from_number(seed);
    Position position(GetParam());
    for (int stones = 0; stones < 26 + seed % 10; ++stones) position = position.after(position.random_move(random));
    if (!position.fives(position.mover()).empty() || !position.wins_by_fours(5)) continue;
    const int fours = play_out_the_fours(position);
    EXPECT_FALSE(position.wins_by_fours(fours - 1)) << "seed " << seed << " has a shorter win: " << position;
    if (fours >= 3) ++long_wins;
  }
  EXPECT_GE(long_wins, 3);
}

TEST_P(GomokuBot, PlaysLegallyFromAnEmptyBoardToTheEnd) {
  Position position(GetParam());
  for (int stones = 0; stones < 200; ++stones) {
    const Point move = position.bots_move({.level = 2 - stones % 2, .random = Random::from_number(stones)});
    if (position.makes_five(move, position.mover())) return;
    position = position.after(move);
  }
  FAIL() << "nobody won: " << position;
}

TEST(GomokuBotUnderRenju, AvoidsTheFoulsThatWouldWinUnderOtherRules) {
  const std::vector<Point> double_three{{5, 7}, {0, 0}, {6, 7}, {14, 0}, {7, 5}, {0, 14}, {7, 6}, {14, 14}};
  EXPECT_EQ(Position(Rule::freestyle, double_three).bots_move({.level = 2}), (Point{7, 7}));
  for (int level = 1; level <= max_bot_level; ++level) {
    EXPECT_NE(Position(Rule::renju, double_three).bots_move({.level = level}), (Point{7, 7}));
  }
}

TEST(GomokuBotUnderRenju, WinsByAFourThatBlackMayNotBlock) {
  const Position position(
      Rule::renju, {{5, 7}, {8, 8}, {6, 7}, {9, 9}, {7, 5}, {10, 10}, {7, 6}, {0, 14}, {12, 12}, {14, 0}, {6, 6}});
  EXPECT_EQ(position.bots_move({}), (Point{11, 11}));
}

TEST(GomokuBotBudget, IsCountedInPositionsAndCutShortByTheClock) {
  const Position position(Rule::freestyle, {{7, 7}, {7, 8}, {8, 8}, {6, 6}});
  const auto think = [&](bool is_late) {
    int asked = 0;
    const Point move = position.bots_move({.out_of_time = [&] {
      ++asked;
      return is_late;
    }});
    return std::pair(move, asked);
  };
  const auto unhurried = think(false);
  EXPECT_EQ(think(false), unhurried);
  EXPECT_GT(unhurried.second, 10);
  EXPECT_LE(think(true).second, 2);
}

}  // namespace
}  // namespace parlor::test::gomoku_bot_test
