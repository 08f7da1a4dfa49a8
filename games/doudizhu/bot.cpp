// The bot bids by the worth of its hand. Level 1 plays by simple rules but makes mistakes, level 2 always follows the
// rules, and level 3 tests them against playouts.
#include <algorithm>

#include "games/doudizhu/lookahead.h"

namespace parlor::doudizhu {
namespace {

using View = DouDizhu::View;

// In games between bots, a landlord whose hand has these worths wins nearly half, over half and two thirds of the time.
constexpr std::array<int, max_points> worth_for_points{-10, 0, 8};

DouDizhu::Command bid(const View& view) {
  const int worth = Planner().plan(ranks_of(view.hand)).worth;
  const auto points =
      static_cast<int>(std::ranges::count_if(worth_for_points, [&](int least) { return worth >= least; }));
  if (view.bidding == Bidding::points) return points > view.stake ? DouDizhu::Command(Bid{points}) : Pass{};
  const int needed = view.stake == 0 ? 1 : max_points;
  return points >= needed ? DouDizhu::Command(Call{}) : Pass{};
}

Situation situation_in(const View& view, Seat seat) {
  const Ranks hand = ranks_of(view.hand);
  Situation situation{seat, *view.landlord, hand, Ranks::deck() - hand, view.cards_left, std::nullopt, seat};
  for (const PlayMade& play : view.plays) situation.unseen -= ranks_of(play.cards);
  if (view.to_beat) {
    situation.to_beat = view.to_beat->combo;
    situation.played_by = view.to_beat->seat;
  }
  return situation;
}

/// Returns those of the landlord's three extra cards that a peasant has not yet seen played.
Ranks shown_to(const View& view, Seat seat) {
  if (seat == view.landlord) return {};
  Cards shown = view.extra;
  for (const PlayMade& play : view.plays) {
    for (const Card card : play.cards) std::erase(shown, card);
  }
  return ranks_of(shown);
}

Choice choose(const View& view, BotTurn& turn) {
  const Situation situation = situation_in(view, turn.seat);
  if (turn.level == max_bot_level) return choose_by_playouts(situation, shown_to(view, turn.seat), turn);
  if (turn.level == 1 && turn.random.below(3) == 0) {
    const std::vector<Move> moves = legal_moves(situation.hand, situation.to_beat);
    if (!moves.empty()) return moves.front();
  }
  Planner planner;
  return choose_by_rule(situation, planner);
}

}  // namespace

DouDizhu::Command DouDizhu::bot(const View& view, BotTurn& turn) {
  if (view.stage == Stage::bidding) return bid(view);
  const Choice choice = choose(view, turn);
  return choice ? Command(Play{pick(view.hand, choice->cards)}) : Pass{};
}

}  // namespace parlor::doudizhu
