// The moves that Renju forbids to Black.
#pragma once

#include <optional>
#include <vector>

#include "games/gomoku/board.h"

namespace parlor::gomoku {

// A move that is several fouls at once counts as the first of these.
enum class Foul { overline, double_four, double_three };

// Returns why Black may not play the empty `point`, or nothing if it may. A move that makes exactly five is never a
// foul.
std::optional<Foul> foul_at(const Board& board, Point point);

// Returns every empty point that Black may not play, in ascending order.
std::vector<Point> forbidden_points(const Board& board);

}  // namespace parlor::gomoku
