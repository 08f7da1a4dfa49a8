#pragma once

#include <array>
#include <span>
#include <vector>

namespace parlor::gomoku {

inline constexpr int board_size = 15;

enum class Stone { none, black, white };

// Column and row, each counted from 0.
using Point = std::array<int, 2>;

struct Direction {
  int dx;
  int dy;
};

// One direction for each line through a point: its row, its column and the two diagonals.
inline constexpr std::array<Direction, 4> directions{{{1, 0}, {0, 1}, {1, 1}, {1, -1}}};

constexpr Point step(Point from, Direction direction, int count) {
  return {from[0] + direction.dx * count, from[1] + direction.dy * count};
}

constexpr bool on_board(Point point) {
  return point[0] >= 0 && point[0] < board_size && point[1] >= 0 && point[1] < board_size;
}

// An unbroken line of stones of one colour.
struct Run {
  int length;
  std::array<Point, 2> ends;  // The points just past its first and last stones, which may be off the board.
};

class Board {
 public:
  // Makes the position after `moves`, in which Black moves first and the colours alternate.
  explicit Board(std::span<const Point> moves);

  // `point` must be on the board.
  Stone at(Point point) const { return stones_[point[1]][point[0]]; }
  void set(Point point, Stone stone) { stones_[point[1]][point[0]] = stone; }

  // Returns false for a point off the board, so that the edge ends a line as any other obstacle does.
  bool holds(Point point, Stone stone) const { return on_board(point) && at(point) == stone; }

  // Returns the run that a `stone` at `point` belongs to, or would belong to if it were played.
  Run run_through(Point point, Direction direction, Stone stone) const;

 private:
  std::array<std::array<Stone, board_size>, board_size> stones_{};
};

// Whether a run of six or more counts as five in a row.
enum class Overline { wins, does_not_win };

// Returns, in order, the stones of a line that the stone at `last` has won with. The list is empty if it has not won.
std::vector<Point> winning_line(const Board& board, Point last, Overline overline);

}  // namespace parlor::gomoku
