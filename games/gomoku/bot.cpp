// The bot wins or blocks at once if it can. Otherwise it seeks a win by continuous fours, and then searches the most
// promising moves.
#include <algorithm>
#include <ranges>
#include <unordered_map>

#include "games/gomoku/threats.h"

namespace parlor::gomoku {
namespace {

struct Level {
  int fours;  // This is the longest sequence of fours that it seeks.
  int depth;  // This is the depth of the search, in moves that are not forced.
  int width;  // This is the number of moves that it tries in each position.
  int nodes;  // This is the number of positions that each of the two searches may visit.
};
constexpr std::array<Level, max_bot_level> levels{{{0, 0, 2, 0}, {3, 2, 8, 1'000}, {20, 10, 10, 20'000}}};

constexpr int won = 1'000'000;
constexpr int surely_won = won - cell_count;  // A later win has a lower value.

class Search {
 public:
  Search(const Gomoku::View& view, BotTurn& turn)
      : threats_(view.rule, view.moves), turn_(turn), level_(levels.at(turn.level - 1)) {}

  Cell best_move() {
    if (const std::optional<Cell> five = legal_point(mover(), Shape::five)) return *five;
    if (const std::optional<Cell> block = legal_point(opponent(), Shape::five)) return *block;

    nodes_left_ = level_.nodes;
    for (int fours = 1; fours <= level_.fours; ++fours) {
      if (const std::optional<Cell> first = win_by_fours(fours)) return *first;
    }

    std::vector<Cell> moves = promising_moves();
    if (moves.empty()) return any_move();
    turn_.random.shuffle(moves);
    if (level_.depth > 0) std::ranges::stable_sort(moves, std::greater(), [&](Cell cell) { return urgency(cell); });
    nodes_left_ = level_.nodes;
    for (int depth = 1; depth <= level_.depth && !out_of_nodes(); ++depth) {
      if (std::abs(put_best_first(moves, depth)) >= surely_won) break;
    }
    return moves.front();
  }

 private:
  /// Keeps the mover's stone on the board for as long as this object lives.
  class TrialMove {
   public:
    TrialMove(Search& search, Cell cell) : search_(search), cell_(cell) {
      search_.threats_.play(cell_);
      if (--search_.nodes_left_ % 256 == 0 && search_.turn_.out_of_time()) search_.nodes_left_ = 0;
    }
    ~TrialMove() { search_.threats_.take_back(cell_); }
    TrialMove(const TrialMove&) = delete;
    TrialMove& operator=(const TrialMove&) = delete;

   private:
    Search& search_;
    Cell cell_;
  };

  Stone mover() const { return threats_.mover(); }
  Stone opponent() const { return opposite(threats_.mover()); }
  bool can_make(Stone stone, Shape shape) const { return threats_.count(stone, shape) > 0; }
  bool out_of_nodes() const { return nodes_left_ <= 0; }
  int urgency(Cell cell) const {
    return 3 * threats_.at(cell, mover()).score + 2 * threats_.at(cell, opponent()).score;
  }

  /// Returns a point that the mover may play, and at which `stone` would make `shape`.
  std::optional<Cell> legal_point(Stone stone, Shape shape) const {
    if (!can_make(stone, shape)) return std::nullopt;
    for (Cell cell = 0; cell < cell_count; ++cell) {
      if (threats_.at(cell, stone).best == shape && threats_.is_legal(cell)) return cell;
    }
    return std::nullopt;
  }

  /// Returns the only answer to the opponent's four. There is no answer to two fours, or if the answer would be a foul.
  std::optional<Cell> block() const {
    return threats_.count(opponent(), Shape::five) > 1 ? std::nullopt : legal_point(opponent(), Shape::five);
  }

  /// Returns the first move of a winning sequence of at most `fours` moves. Each move leaves only one answer, and the
  /// last leaves none.
  std::optional<Cell> win_by_fours(int fours) {
    if (!can_make(mover(), Shape::four) && !can_make(mover(), Shape::open_four)) return std::nullopt;
    int& too_few = too_few_fours_[threats_.hash()];
    if (fours <= too_few) return std::nullopt;
    for (Cell cell = 0; cell < cell_count && !out_of_nodes(); ++cell) {
      if (threats_.at(cell, mover()).best < Shape::four) continue;
      const int stopped = threats_.at(cell, opponent()).best == Shape::five ? 1 : 0;
      if (threats_.count(opponent(), Shape::five) > stopped || !threats_.is_legal(cell)) continue;
      const TrialMove four(*this, cell);
      const std::optional<Cell> answer = block();
      if (!answer) return cell;
      if (fours == 1) continue;
      const TrialMove blocked(*this, *answer);
      if (win_by_fours(fours - 1)) return cell;
    }
    if (!out_of_nodes()) too_few = fours;
    return std::nullopt;
  }

  /// The most urgent move comes first. Against an open three, the only candidates are fours and the points where that
  /// three could become a four.
  std::vector<Cell> promising_moves() const {
    const bool threatened = can_make(opponent(), Shape::open_four);
    std::vector<std::pair<int, Cell>> ranked;
    for (Cell cell = 0; cell < cell_count; ++cell) {
      const Shape best = std::max(threats_.at(cell, mover()).best, threats_.at(cell, opponent()).best);
      if (best >= (threatened ? Shape::four : Shape::open_two)) ranked.emplace_back(-urgency(cell), cell);
    }
    std::ranges::sort(ranked);
    std::vector<Cell> moves;
    for (const auto& [rank, cell] : ranked) {
      if (std::ssize(moves) < level_.width && threats_.is_legal(cell)) moves.push_back(cell);
    }
    return moves;
  }

  /// Returns the legal point nearest the centre. This is for a board that is empty, or so full that nothing is
  /// promising.
  Cell any_move() const {
    const auto remoteness = [&](Cell cell) {
      const auto [x, y] = point_of(cell);
      return threats_.is_legal(cell) ? std::abs(x - board_size / 2) + std::abs(y - board_size / 2) : cell_count;
    };
    return std::ranges::min(std::views::iota(0, cell_count), {}, remoteness);
  }

  /// Moves the best move to the front, and returns its value. It ignores a move whose search was cut short.
  int put_best_first(std::vector<Cell>& moves, int depth) {
    int best = -won;
    for (auto move = moves.begin(); move != moves.end(); ++move) {
      const TrialMove trial(*this, *move);
      const int found = -value(depth - 1, 1, -won, -best);
      if (out_of_nodes()) break;
      if (found <= best) continue;
      best = found;
      std::rotate(moves.begin(), move, move + 1);
    }
    return best;
  }

  /// Returns the value for the mover, by an alpha-beta search. Answering a four or an open three costs no depth, so
  /// threats are followed further.
  int value(int depth, int ply, int alpha, int beta) {
    if (can_make(mover(), Shape::five)) return won - ply;
    if (can_make(opponent(), Shape::five)) {
      const std::optional<Cell> answer = block();
      if (!answer) return ply + 1 - won;
      const TrialMove trial(*this, *answer);
      return -value(depth, ply + 1, -beta, -alpha);
    }
    if (legal_point(mover(), Shape::open_four)) return won - ply - 2;

    const bool threatened = can_make(opponent(), Shape::open_four);
    if (depth <= (threatened ? -1 : 0)) return estimate(ply);
    const std::vector<Cell> moves = promising_moves();
    if (moves.empty()) return estimate(ply);
    for (const Cell move : moves) {
      const bool is_answer = threatened && threats_.at(move, mover()).best < Shape::four && depth > 0;
      const TrialMove trial(*this, move);
      alpha = std::max(alpha, -value(is_answer ? depth : depth - 1, ply + 1, -beta, -alpha));
      if (alpha >= beta || out_of_nodes()) break;
    }
    return alpha;
  }

  int estimate(int ply) {
    if (win_by_fours(std::min(level_.fours, 4))) return won - ply - 10;
    return 5 * threats_.total_score(mover()) - 4 * threats_.total_score(opponent());
  }

  Threats threats_;
  BotTurn& turn_;
  Level level_;
  int nodes_left_ = 0;
  // For each position, this is the largest number of fours that is known not to win.
  std::unordered_map<std::uint64_t, int> too_few_fours_;
};

}  // namespace

Gomoku::Command Gomoku::bot(const View& view, BotTurn& turn) {
  const auto [x, y] = point_of(Search(view, turn).best_move());
  return Place{x, y};
}

}  // namespace parlor::gomoku
