#include "games/doudizhu/tactics.h"

#include <algorithm>

namespace parlor::doudizhu {
namespace {

class Tactics {
 public:
  Tactics(const Situation& situation, Planner& planner) : now_(situation), planner_(planner) {
    for (Seat seat = 0; seat < seat_count; ++seat) {
      if (now_.is_ally(seat)) continue;
      shortest_enemy_ = std::min(shortest_enemy_, now_.cards_left[seat]);
      longest_enemy_ = std::max(longest_enemy_, now_.cards_left[seat]);
    }
  }

  Move lead() const {
    if (const std::optional<Combo> whole = classify(now_.hand)) return {*whole, now_.hand};
    const Plan& plan = planner_.plan(now_.hand);
    if (runs_out(plan)) {
      return std::ranges::min(plan.moves, {}, [&](const Move& move) {
        return std::pair(can_be_beaten(move), is_bomb_or_rocket(move.combo));
      });
    }
    const Seat next = seat_after(now_.seat);
    const Rank lowest = now_.hand.lowest();
    if (now_.is_ally(next) && now_.cards_left[next] == 1) return {{Type::solo, 1, lowest}, Ranks::of(lowest)};
    return std::ranges::min(plan.moves, {}, [&](const Move& move) { return reluctance_to_lead(move); });
  }

  Choice follow() const {
    const bool on_partner = now_.is_ally(now_.played_by);
    Choice best;
    int best_gain = on_partner ? 0 : -affordable_loss();
    for (const Move& move : legal_moves(now_.hand, now_.to_beat)) {
      if (move.cards == now_.hand) return move;
      const Plan& rest = planner_.plan(now_.hand - move.cards);
      const bool holds = !can_be_beaten(move);
      int gain = rest.worth - planner_.plan(now_.hand).worth;
      if (holds && runs_out(rest)) {
        gain += decisive;
      } else if (must_guard()) {
        gain += 10 * move.combo.rank;
      } else if (on_partner && (now_.cards_left[now_.played_by] <= 2 || move.combo.rank >= ace)) {
        continue;
      }
      if (gain <= best_gain) continue;
      best_gain = gain;
      best = move;
    }
    return best;
  }

 private:
  static constexpr int decisive = 1000;

  /// This judges by the cards that are not yet seen, and ignores bombs.
  bool can_be_beaten(const Move& move) const {
    return move.cards.size() <= longest_enemy_ && holds_higher_body(now_.unseen, move.combo);
  }

  /// Returns whether a seat that has the lead would keep it until its last combination.
  bool runs_out(const Plan& plan) const {
    return std::ranges::count_if(plan.moves, [&](const Move& move) { return can_be_beaten(move); }) <= 1;
  }

  int reluctance_to_lead(const Move& move) const {
    if (is_bomb_or_rocket(move.combo)) return decisive;
    const int size = move.cards.size();
    const bool may_let_an_enemy_out = size == shortest_enemy_ && size <= 2 && can_be_beaten(move);
    if (may_let_an_enemy_out) return 100 - move.combo.rank;
    return 2 * move.combo.rank - std::min(size, 6);
  }

  /// Returns whether an enemy may play its last card on this trick, unless the play to beat is high.
  bool must_guard() const {
    const Seat next = seat_after(now_.seat);
    if (now_.is_ally(next) || now_.to_beat->type != Type::solo || now_.cards_left[next] != 1) return false;
    return holds_higher_body(now_.unseen, *now_.to_beat);
  }

  /// Returns how much of its hand's worth the bot would give up to beat an enemy.
  int affordable_loss() const {
    const int left = now_.cards_left[now_.played_by];
    return left <= 2 ? 60 : left <= 5 ? 18 : 11;
  }

  const Situation& now_;
  Planner& planner_;
  int shortest_enemy_ = max_hand_size;
  int longest_enemy_ = 0;
};

}  // namespace

Choice choose_by_rule(const Situation& situation, Planner& planner) {
  const Tactics tactics(situation, planner);
  return situation.to_beat ? tactics.follow() : tactics.lead();
}

}  // namespace parlor::doudizhu
