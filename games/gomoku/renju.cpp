#include "games/gomoku/renju.h"

#include <algorithm>

namespace parlor::gomoku {
namespace {

// Keeps a black stone on an empty point for as long as this object lives.
class TrialStone {
 public:
  TrialStone(Board& board, Point point) : board_(board), point_(point) { board_.set(point_, Stone::black); }
  ~TrialStone() { board_.set(point_, Stone::none); }
  TrialStone(const TrialStone&) = delete;
  TrialStone& operator=(const TrialStone&) = delete;

 private:
  Board& board_;
  Point point_;
};

Run black_run(const Board& board, Point point, Direction direction) {
  return board.run_through(point, direction, Stone::black);
}

// Counts the black stones that are near enough to share a five with `point`. A white stone or the edge ends the count.
int black_neighbours(const Board& board, Point point, Direction direction) {
  int count = 0;
  for (const int sense : {-1, 1}) {
    for (int distance = 1; distance < 5; ++distance) {
      const Point neighbour = step(point, direction, sense * distance);
      if (!on_board(neighbour) || board.at(neighbour) == Stone::white) break;
      if (board.at(neighbour) == Stone::black) ++count;
    }
  }
  return count;
}

// Every foul needs two black neighbours on each of two lines, or four on one. Most points have neither.
bool is_crowded(const Board& board, Point point) {
  int pairs = 0;
  for (const Direction direction : directions) pairs += black_neighbours(board, point, direction) / 2;
  return pairs >= 2;
}

bool makes_five(const Board& board, Point point) {
  return std::ranges::any_of(directions, [&](Direction way) { return black_run(board, point, way).length == 5; });
}

bool makes_overline(const Board& board, Point point) {
  return std::ranges::any_of(directions, [&](Direction way) { return black_run(board, point, way).length > 5; });
}

// Returns at how many of its two ends one more stone would turn `run` into exactly five.
int completions(const Board& board, const Run& run, Direction direction) {
  return static_cast<int>(std::ranges::count_if(run.ends, [&](Point end) {
    return board.holds(end, Stone::none) && black_run(board, end, direction).length == 5;
  }));
}

bool in_double_four(const Board& board, Point stone) {
  int fours = 0;
  for (const Direction direction : directions) {
    const Run run = black_run(board, stone, direction);
    const int ways = completions(board, run, direction);
    // Both can be completed in two ways, but .XXXX. is one four and X.XXX.X is two.
    fours += run.length == 4 ? std::min(ways, 1) : ways;
  }
  return fours >= 2;
}

// Returns whether playing `point` gives four in a row that can be completed at both ends.
bool makes_straight_four(Board& board, Point point, Direction direction) {
  if (!board.holds(point, Stone::none)) return false;
  const Run run = black_run(board, point, direction);
  if (run.length != 4) return false;
  const TrialStone trial(board, point);
  return completions(board, run, direction) == 2;
}

std::optional<Foul> judge(Board& board, Point point);

bool in_apparent_three(Board& board, Point stone, Direction direction) {
  return std::ranges::any_of(black_run(board, stone, direction).ends,
                             [&](Point end) { return makes_straight_four(board, end, direction); });
}

// A three is real only if Black could go on to its straight four, by a move that neither wins nor is a foul itself.
bool in_real_three(Board& board, Point stone, Direction direction) {
  return std::ranges::any_of(black_run(board, stone, direction).ends, [&](Point end) {
    return makes_straight_four(board, end, direction) && !makes_five(board, end) && !judge(board, end);
  });
}

bool in_double_three(Board& board, Point stone) {
  std::array<Direction, directions.size()> apparent{};
  int count = 0;
  for (const Direction direction : directions) {
    if (in_apparent_three(board, stone, direction)) apparent[count++] = direction;
  }
  // Proving that a three is real needs recursion, so stop as soon as the remaining ones cannot change the answer.
  int needed = 2;
  while (needed > 0 && count >= needed) {
    if (in_real_three(board, stone, apparent[--count])) --needed;
  }
  return needed == 0;
}

// Tries moves on `board`, and leaves it as it was. Each level of recursion adds a stone, so the recursion ends.
std::optional<Foul> judge(Board& board, Point point) {
  if (!is_crowded(board, point) || makes_five(board, point)) return std::nullopt;
  if (makes_overline(board, point)) return Foul::overline;
  const TrialStone trial(board, point);
  if (in_double_four(board, point)) return Foul::double_four;
  if (in_double_three(board, point)) return Foul::double_three;
  return std::nullopt;
}

}  // namespace

std::optional<Foul> foul_at(const Board& board, Point point) {
  Board scratch = board;
  return judge(scratch, point);
}

std::vector<Point> forbidden_points(const Board& board) {
  Board scratch = board;
  std::vector<Point> points;
  for (int x = 0; x < board_size; ++x) {
    for (int y = 0; y < board_size; ++y) {
      const Point point{x, y};
      if (board.at(point) == Stone::none && judge(scratch, point)) points.push_back(point);
    }
  }
  return points;
}

}  // namespace parlor::gomoku
