#include "games/doudizhu/lookahead.h"

#include <algorithm>

namespace parlor::doudizhu {
namespace {

constexpr int max_candidates = 8;
constexpr int deals_per_round = 16;
constexpr int rounds = 3;
// Another choice needs this many more wins than the rule's choice, so that luck does not overrule the rule.
constexpr int rule_bonus = 2;

using Hands = std::array<Ranks, seat_count>;

struct Candidate {
  Choice choice;
  int wins = 0;
};

Ranks cards_of(const Choice& choice) { return choice ? choice->cards : Ranks(); }

/// Returns the rule's choice, a pass, and the plays that leave the best hands, each with its best kickers.
std::vector<Candidate> candidates_in(const Situation& now, Planner& planner) {
  const Choice by_rule = choose_by_rule(now, planner);
  std::vector<Candidate> candidates{{by_rule, rule_bonus}};
  if (cards_of(by_rule) == now.hand) return candidates;
  if (by_rule && now.to_beat) candidates.emplace_back();

  std::vector<Move> moves = legal_moves(now.hand, now.to_beat);
  std::ranges::stable_sort(moves, std::greater(), [&](const Move& move) {
    const Plan& rest = planner.plan(now.hand - move.cards);
    return rest.worth - 10 * std::ssize(rest.moves);
  });
  for (const Move& move : moves) {
    const auto is_alike = [&](const Candidate& other) { return other.choice && other.choice->combo == move.combo; };
    if (candidates.size() < max_candidates && std::ranges::none_of(candidates, is_alike)) candidates.push_back({move});
  }
  return candidates;
}

Hands guess_hands(const Situation& now, Ranks shown, Random& random) {
  Hands hands;
  hands[now.landlord] = shown;
  hands[now.seat] = now.hand;
  std::vector<Rank> pile;
  for (Rank rank = 0; rank <= big_joker; ++rank) pile.insert(pile.end(), (now.unseen - shown)[rank], rank);
  random.shuffle(pile);
  for (Seat seat = 0; seat < seat_count; ++seat) {
    for (; hands[seat].size() < now.cards_left[seat]; pile.pop_back()) hands[seat] += Ranks::of(pile.back());
  }
  return hands;
}

/// Returns whether the mover's side wins after `choice`. Each seat plays knowing only what it would know in a real
/// game.
bool wins_playout(const Situation& start, Hands hands, Choice choice, Planner& planner) {
  for (Situation now = start;; choice = choose_by_rule(now, planner)) {
    if (choice) {
      hands[now.seat] -= choice->cards;
      if (hands[now.seat].empty()) return start.is_ally(now.seat);
      now.cards_left[now.seat] = hands[now.seat].size();
      now.to_beat = choice->combo;
      now.played_by = now.seat;
    }
    now.seat = seat_after(now.seat);
    if (now.seat == now.played_by) now.to_beat.reset();
    now.hand = hands[now.seat];
    now.unseen = hands[0] + hands[1] + hands[2] - now.hand;
  }
}

}  // namespace

Choice choose_by_playouts(const Situation& situation, Ranks shown, BotTurn& turn) {
  Planner planner;
  std::vector<Candidate> candidates = candidates_in(situation, planner);
  // All candidates play the same deals. Each round drops the worse half, and gives the rest twice as many deals.
  for (int round = 0; round < rounds && candidates.size() > 1; ++round) {
    for (int deal = 0; deal < deals_per_round << round && !turn.out_of_time(); ++deal) {
      const Hands hands = guess_hands(situation, shown, turn.random);
      for (auto& [choice, wins] : candidates) wins += wins_playout(situation, hands, choice, planner) ? 1 : 0;
    }
    std::ranges::stable_sort(candidates, std::greater(), &Candidate::wins);
    candidates.resize(std::max<std::size_t>((candidates.size() + 1) / 2, 2));
  }
  return candidates.front().choice;
}

}  // namespace parlor::doudizhu
