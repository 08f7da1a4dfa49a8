// A position for the bot's search. It knows what a stone of either colour would threaten at each empty point.
#pragma once

#include <cstdint>

#include "games/gomoku/gomoku.h"

namespace parlor::gomoku {

using Cell = int;  // This is a point, as x + y * board_size.
inline constexpr int cell_count = board_size * board_size;

constexpr Cell cell_of(Point point) { return point[0] + point[1] * board_size; }
constexpr Point point_of(Cell cell) { return {cell % board_size, cell / board_size}; }
constexpr Stone opposite(Stone stone) { return stone == Stone::black ? Stone::white : Stone::black; }

/// What a stone makes along one line. One more stone turns a four into a five (an open four, in two ways), a three into
/// a four, an open three into an open four, and so on down.
enum class Shape : std::uint8_t { dead, one, open_one, two, open_two, three, open_three, four, open_four, five };

/// What a stone makes along its four lines together.
struct Threat {
  Shape best = Shape::dead;  // Two fours count as an open four, since one stone cannot stop them either.
  int score = 0;             // This is an estimate of what it is worth.
};

class Threats {
 public:
  Threats(Rule rule, std::span<const Point> moves);

  Stone mover() const { return mover_; }
  std::uint64_t hash() const { return hash_; }
  bool is_legal(Cell cell) const;

  /// A point that is taken has no threat.
  Threat at(Cell cell, Stone stone) const { return side(stone).threats[cell]; }
  int count(Stone stone, Shape best) const { return side(stone).counts[static_cast<int>(best)]; }
  int total_score(Stone stone) const { return side(stone).total_score; }

  void play(Cell cell);
  void take_back(Cell cell);

 private:
  struct Side {
    const Shape* shapes = nullptr;                                      // It is indexed by key.
    std::array<std::array<int, directions.size()>, cell_count> keys{};  // A key encodes the neighbours along one line.
    std::array<Threat, cell_count> threats{};
    std::array<int, static_cast<int>(Shape::five) + 1> counts{cell_count};
    int total_score = 0;
  };

  const Side& side(Stone stone) const { return sides_[stone == Stone::white]; }
  Side& side(Stone stone) { return sides_[stone == Stone::white]; }
  bool has_fouls(Stone stone) const { return rule_ == Rule::renju && stone == Stone::black; }
  void update_neighbours(Cell cell, int sign);
  void assess(Cell cell, Stone stone);

  Rule rule_;
  Board board_{{}};
  Stone mover_ = Stone::black;
  std::uint64_t hash_ = 0;
  std::array<Side, 2> sides_;
};

}  // namespace parlor::gomoku
