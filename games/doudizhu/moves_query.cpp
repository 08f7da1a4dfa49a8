// The route doudizhu.moves.
#include <algorithm>

#include "games/doudizhu/doudizhu.h"

namespace parlor::doudizhu {
namespace {

Ranks parse_argument(const std::string& name, std::string_view letters) {
  try {
    return parse_ranks(letters);
  } catch (const BadValue& error) {
    throw BadValue(name + ": " + error.what());
  }
}

Combo parse_last(std::string_view letters, Ranks hand) {
  const Ranks cards = parse_argument("last", letters);
  const std::optional<Combo> combo = classify(cards);
  if (!combo) throw BadValue("last: not a combination");
  if (!(Ranks::deck() - hand).contains(cards)) throw BadValue("last: one deck cannot hold both it and the hand");
  return *combo;
}

/// Shorter plays come first. Plays of the same length are sorted like words, with the ranks as the alphabet.
bool is_listed_before(Ranks left, Ranks right) {
  if (left.size() != right.size()) return left.size() < right.size();
  for (Rank rank = 0; rank <= big_joker; ++rank) {
    if (left[rank] != right[rank]) return left[rank] > right[rank];
  }
  return false;
}

}  // namespace

MovesAnswer DouDizhu::answer(const MovesQuery& query) {
  const Ranks hand = parse_argument("hand", query.hand);
  const std::optional<Combo> last = query.last ? std::optional(parse_last(*query.last, hand)) : std::nullopt;
  std::vector<Move> moves = legal_moves(hand, last);
  std::ranges::sort(moves, is_listed_before, &Move::cards);
  MovesAnswer answer;
  if (last) answer.moves.emplace_back("pass");
  for (const Move& move : moves) answer.moves.push_back(letters_of(move.cards));
  return answer;
}

}  // namespace parlor::doudizhu
