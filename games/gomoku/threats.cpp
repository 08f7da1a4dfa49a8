#include "games/gomoku/threats.h"

#include <algorithm>

#include "games/gomoku/renju.h"

namespace parlor::gomoku {
namespace {

// A key has one base-3 digit for each of the ten nearest points on a line. The outermost two are needed to tell a five
// from a six.
constexpr std::array offsets{-5, -4, -3, -2, -1, 1, 2, 3, 4, 5};
constexpr std::array places{1, 3, 9, 27, 81, 243, 729, 2187, 6561, 19683};
constexpr int key_count = 3 * places.back();
constexpr int own = 1;
constexpr int blocked = 2;

constexpr std::array shape_scores{0, 0, 1, 2, 10, 12, 40, 45, 400, 2000};  // It is indexed by Shape.
constexpr int double_three_score = 120;
constexpr int four_three_score = 200;

int digit(int key, int index) { return key / places[index] % 3; }

/// `shapes` must already hold the shapes of all higher keys, which have more stones.
Shape shape_of(int key, Overline overline, const std::vector<Shape>& shapes) {
  int run = 1;
  for (int index = 4; index >= 0 && digit(key, index) == own; --index) ++run;
  for (int index = 5; index < 10 && digit(key, index) == own; ++index) ++run;
  if (run >= 5) return run == 5 || overline == Overline::wins ? Shape::five : Shape::dead;

  Shape next = Shape::dead;
  int fives = 0;
  for (int index = 1; index < 9; ++index) {
    if (digit(key, index) != 0) continue;
    const Shape fuller = shapes[key + own * places[index]];
    next = std::max(next, fuller);
    if (fuller == Shape::five) ++fives;
  }
  if (fives > 0) return fives > 1 ? Shape::open_four : Shape::four;
  return static_cast<Shape>(std::max(static_cast<int>(next) - 2, 0));
}

std::vector<Shape> all_shapes(Overline overline) {
  std::vector<Shape> shapes(key_count);
  for (int key = key_count - 1; key >= 0; --key) shapes[key] = shape_of(key, overline, shapes);
  return shapes;
}

const Shape* shapes_under(Overline overline) {
  static const std::array tables{all_shapes(Overline::wins), all_shapes(Overline::does_not_win)};
  return tables[overline == Overline::does_not_win].data();
}

int key_on_empty_board(Cell cell, Direction direction) {
  int key = 0;
  for (std::size_t index = 0; index < offsets.size(); ++index) {
    if (!on_board(step(point_of(cell), direction, offsets[index]))) key += blocked * places[index];
  }
  return key;
}

/// This is the finaliser of SplitMix64.
std::uint64_t hash_of(Cell cell, Stone stone) {
  std::uint64_t bits = (3 * cell + static_cast<int>(stone)) * 0x9e3779b97f4a7c15;
  bits = (bits ^ bits >> 30) * 0xbf58476d1ce4e5b9;
  bits = (bits ^ bits >> 27) * 0x94d049bb133111eb;
  return bits ^ bits >> 31;
}

}  // namespace

Threats::Threats(Rule rule, std::span<const Point> moves) : rule_(rule) {
  for (const Stone stone : {Stone::black, Stone::white}) {
    side(stone).shapes = shapes_under(overline_rule(rule, stone));
    for (Cell cell = 0; cell < cell_count; ++cell) {
      std::ranges::transform(directions, side(stone).keys[cell].begin(),
                             [cell](Direction direction) { return key_on_empty_board(cell, direction); });
      assess(cell, stone);
    }
  }
  for (const Point move : moves) play(cell_of(move));
}

bool Threats::is_legal(Cell cell) const {
  return board_.at(point_of(cell)) == Stone::none && !(has_fouls(mover_) && foul_at(board_, point_of(cell)));
}

void Threats::play(Cell cell) {
  board_.set(point_of(cell), mover_);
  update_neighbours(cell, 1);
  mover_ = opposite(mover_);
}

void Threats::take_back(Cell cell) {
  mover_ = opposite(mover_);
  board_.set(point_of(cell), Stone::none);
  update_neighbours(cell, -1);
}

/// `sign` is +1 if the mover's stone at `cell` was added, and -1 if it was removed.
void Threats::update_neighbours(Cell cell, int sign) {
  hash_ ^= hash_of(cell, mover_);
  const Point point = point_of(cell);
  for (std::size_t way = 0; way < directions.size(); ++way) {
    for (std::size_t index = 0; index < offsets.size(); ++index) {
      const Point neighbour = step(point, directions[way], -offsets[index]);
      if (!on_board(neighbour)) continue;
      for (const Stone stone : {Stone::black, Stone::white}) {
        Side& seen_by = side(stone);
        int& key = seen_by.keys[cell_of(neighbour)][way];
        const Shape before = seen_by.shapes[key];
        key += sign * (stone == mover_ ? own : blocked) * places[index];
        if (seen_by.shapes[key] != before) assess(cell_of(neighbour), stone);
      }
    }
  }
  for (const Stone stone : {Stone::black, Stone::white}) assess(cell, stone);
}

void Threats::assess(Cell cell, Stone stone) {
  Side& seen_by = side(stone);
  Threat threat;
  if (board_.at(point_of(cell)) == Stone::none) {
    int fours = 0;
    int threes = 0;
    for (const int key : seen_by.keys[cell]) {
      const Shape shape = seen_by.shapes[key];
      threat.best = std::max(threat.best, shape);
      threat.score += shape_scores[static_cast<int>(shape)];
      fours += shape == Shape::four;
      threes += shape == Shape::open_three;
    }
    if (fours > 1 && threat.best == Shape::four) {
      threat = {Shape::open_four, shape_scores[static_cast<int>(Shape::open_four)]};
    }
    if (threes > 0 && fours + threes > 1) threat.score += fours > 0 ? four_three_score : double_three_score;
    const bool looks_foul = has_fouls(stone) && (fours > 1 || threes > 1) && threat.best != Shape::five;
    if (looks_foul) threat.score = 0;
  }
  Threat& known = seen_by.threats[cell];
  --seen_by.counts[static_cast<int>(known.best)];
  ++seen_by.counts[static_cast<int>(threat.best)];
  seen_by.total_score += threat.score - known.score;
  known = threat;
}

}  // namespace parlor::gomoku
