#include "games/doudizhu/combos.h"

#include <algorithm>

namespace parlor::doudizhu {
namespace {

struct Shape {
  Type type;
  int width;  // This is the number of cards for each rank of the body.
  int min_length = 1;
  int max_length = 1;
  int kickers = 0;  // This is the number of kickers for each rank of the body.
  int kicker_width = 0;

  int cards_per_rank() const { return width + kickers * kicker_width; }
  Rank highest_start(int length) const { return length == 1 ? big_joker : ace + 1 - length; }
};

constexpr std::array<Shape, 13> shapes{{
    {Type::solo, 1},
    {Type::pair, 2},
    {Type::trio, 3},
    {Type::trio_solo, 3, 1, 1, 1, 1},
    {Type::trio_pair, 3, 1, 1, 1, 2},
    {Type::solo_chain, 1, 5, 12},
    {Type::pair_chain, 2, 3, 10},
    {Type::trio_chain, 3, 2, 6},
    {Type::trio_solo_chain, 3, 2, 5, 1, 1},
    {Type::trio_pair_chain, 3, 2, 4, 1, 2},
    {Type::four_two_solo, 4, 1, 1, 2, 1},
    {Type::four_two_pair, 4, 1, 1, 2, 2},
    {Type::bomb, 4},
}};

/// Returns how many of a combination's kickers may have this rank. The limits make sure that a set of cards is never
/// two different combinations.
int kicker_limit(const Shape& shape, Combo combo, Rank rank) {
  const Rank above = combo.rank + combo.length;
  if (rank >= combo.rank && rank < above) return 0;
  if (shape.kicker_width == 2) return 1;
  const bool would_lengthen_the_body = rank == combo.rank - 1 || (rank == above && rank != two);
  return would_lengthen_the_body ? 2 : 3;
}

bool are_kickers(const Shape& shape, Combo combo, Ranks cards) {
  if (cards.contains(Ranks::jokers())) return false;
  for (Rank rank = cards.lowest(); rank <= big_joker; ++rank) {
    if (cards[rank] % shape.kicker_width != 0) return false;
    if (cards[rank] / shape.kicker_width > kicker_limit(shape, combo, rank)) return false;
  }
  return true;
}

/// Adds `move` once for each way to take `wanted` more kickers from `hand`, using only ranks from `first` upward.
void add_with_kickers(std::vector<Move>& moves, const Shape& shape, Move move, Ranks hand, int wanted, Rank first) {
  if (wanted == 0) {
    if (!move.cards.contains(Ranks::jokers())) moves.push_back(move);
    return;
  }
  for (Rank rank = first; rank <= big_joker; ++rank) {
    const int most = std::min({wanted, hand[rank] / shape.kicker_width, kicker_limit(shape, move.combo, rank)});
    for (int taken = most; taken > 0; --taken) {
      const Move fuller{move.combo, move.cards + Ranks::of(rank, taken * shape.kicker_width)};
      add_with_kickers(moves, shape, fuller, hand, wanted - taken, rank + 1);
    }
  }
}

}  // namespace

std::optional<Combo> classify(Ranks cards) {
  if (cards == rocket.cards) return rocket.combo;
  const int size = cards.size();
  for (const Shape& shape : shapes) {
    const int length = size / shape.cards_per_rank();
    if (size % shape.cards_per_rank() != 0 || length < shape.min_length || length > shape.max_length) continue;
    for (Rank rank = cards.lowest(); rank <= shape.highest_start(length); ++rank) {
      const Combo combo{shape.type, length, rank};
      const Ranks body = Ranks::run(rank, length, shape.width);
      if (cards == body || (cards.contains(body) && are_kickers(shape, combo, cards - body))) return combo;
    }
  }
  return std::nullopt;
}

std::vector<Move> legal_moves(Ranks hand, std::optional<Combo> last) {
  std::vector<Move> moves;
  for (const Shape& shape : shapes) {
    if (last && shape.type != last->type && shape.type != Type::bomb) continue;
    for (int length = shape.min_length; length <= shape.max_length; ++length) {
      for (Rank rank = hand.lowest(); rank <= shape.highest_start(length); ++rank) {
        const Move body{{shape.type, length, rank}, Ranks::run(rank, length, shape.width)};
        if (!hand.contains(body.cards) || (last && !beats(body.combo, *last))) continue;
        add_with_kickers(moves, shape, body, hand, length * shape.kickers, hand.lowest());
      }
    }
  }
  if (hand.contains(rocket.cards) && (!last || beats(rocket.combo, *last))) moves.push_back(rocket);
  return moves;
}

bool holds_higher_body(Ranks cards, Combo combo) {
  if (combo.type == Type::rocket) return false;
  const Shape& shape = *std::ranges::find(shapes, combo.type, &Shape::type);
  for (Rank rank = combo.rank + 1; rank <= shape.highest_start(combo.length); ++rank) {
    if (cards.contains(Ranks::run(rank, combo.length, shape.width))) return true;
  }
  return false;
}

}  // namespace parlor::doudizhu
