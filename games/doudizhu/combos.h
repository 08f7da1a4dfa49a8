// Which sets of cards may be played, and what beats what.
#pragma once

#include <optional>

#include "games/doudizhu/cards.h"
#include "parlor/fields.h"

namespace parlor::doudizhu {

enum class Type {
  solo,
  pair,
  trio,
  trio_solo,
  trio_pair,
  solo_chain,
  pair_chain,
  trio_chain,
  trio_solo_chain,
  trio_pair_chain,
  four_two_solo,
  four_two_pair,
  bomb,
  rocket,
};
PARLOR_ENUM(Type, solo, pair, trio, trio_solo, trio_pair, solo_chain, pair_chain, trio_chain, trio_solo_chain,
            trio_pair_chain, four_two_solo, four_two_pair, bomb, rocket)

/// A combination has a body, which is one rank or several consecutive ranks. It may also have kickers, which never
/// decide what it beats.
struct Combo {
  Type type = Type::solo;
  int length = 1;  // This is the number of ranks in the body.
  Rank rank = 0;   // This is the lowest rank of the body.
  bool operator==(const Combo&) const = default;
};
PARLOR_FIELDS(Combo, type, length, rank)

struct Move {
  Combo combo;
  Ranks cards;
};

inline constexpr Move rocket{{Type::rocket, 1, small_joker}, Ranks::jokers()};

constexpr bool is_bomb_or_rocket(Combo combo) { return combo.type >= Type::bomb; }

constexpr bool beats(Combo combo, Combo last) {
  if (combo.type != last.type) return is_bomb_or_rocket(combo) && combo.type > last.type;
  return combo.length == last.length && combo.rank > last.rank;
}

/// Returns the combination that the cards make, if any. They never make more than one.
std::optional<Combo> classify(Ranks cards);

/// Returns every move with which `hand` can beat `last`, or can lead if `last` is empty. They are sorted by type,
/// length, rank and kickers.
std::vector<Move> legal_moves(Ranks hand, std::optional<Combo> last);

/// Returns whether `cards` hold the body of a higher combination of the same type and length. It ignores kickers.
bool holds_higher_body(Ranks cards, Combo combo);

}  // namespace parlor::doudizhu
