#include "games/doudizhu/plan.h"

#include <algorithm>
#include <limits>

namespace parlor::doudizhu {
namespace {

using ByRank = std::array<int, big_joker + 1>;

constexpr std::array<ByRank, 4> group_worths{{
    {-10, -10, -9, -9, -8, -8, -7, -6, -5, -4, -2, 0, 5, 8, 12},  // These are for solos.
    {-10, -9, -9, -8, -7, -6, -5, -4, -3, -1, 1, 4, 12},          // These are for pairs.
    {-8, -7, -6, -5, -4, -3, -2, -1, 0, 1, 3, 7, 18},             // These are for trios.
    {14, 14, 14, 14, 14, 15, 15, 15, 15, 15, 16, 16, 24},         // These are for bombs.
}};
constexpr int rocket_worth = 24;
constexpr std::array group_types{Type::solo, Type::pair, Type::trio, Type::bomb};

struct Chain {
  Type type;
  int width;
  int min_length;
  int least_worth;
};
constexpr std::array<Chain, 3> chains{{
    {Type::solo_chain, 1, 5, -7},
    {Type::pair_chain, 2, 3, -4},
    {Type::trio_chain, 3, 2, 0},
}};

int group_worth(Rank rank, int count) { return group_worths[count - 1][rank]; }

bool takes_kickers(const Move& move) { return move.combo.type == Type::trio || move.combo.type == Type::trio_chain; }

struct Kickers {
  Ranks cards;
  int worth = 0;  // This is what they would be worth if they were played on their own.
};

/// Returns the lowest solos or pairs of `rest`, one for each trio of `body`. Returns none if there are too few.
Kickers lowest_kickers(const Move& body, Ranks rest, int width) {
  Kickers kickers;
  int wanted = body.combo.length;
  for (Rank rank = rest.lowest(); rank <= two && wanted > 0; ++rank) {
    if (rest[rank] != width || body.cards[rank] > 0) continue;
    kickers = {kickers.cards + Ranks::of(rank, width), kickers.worth + group_worth(rank, width)};
    --wanted;
  }
  return wanted == 0 ? kickers : Kickers{};
}

/// Splits a hand by trying each set of chains. The other cards are played rank by rank, and the worst of them become
/// kickers.
class Splitter {
 public:
  explicit Splitter(Ranks hand) { try_chains(hand, 0, 0); }

  Plan best() && { return std::move(best_); }

 private:
  void try_chains(Ranks rest, Rank first, int worth) {
    try_without_more_chains(rest, worth);
    for (Rank rank = std::max(first, rest.lowest()); rank < ace; ++rank) {
      for (const Chain& chain : chains) {
        for (int length = chain.min_length; rank + length <= two; ++length) {
          const Ranks cards = Ranks::run(rank, length, chain.width);
          if (!rest.contains(cards)) break;
          moves_.push_back({{chain.type, length, rank}, cards});
          try_chains(rest - cards, rank, worth + chain.least_worth + (rank + length) / 2);
          moves_.pop_back();
        }
      }
    }
  }

  void try_without_more_chains(Ranks rest, int worth) {
    trial_ = moves_;
    if (rest.contains(Ranks::jokers())) {
      trial_.push_back(rocket);
      rest -= rocket.cards;
      worth += rocket_worth;
    }
    worth += take_groups(rest, 3);
    for (Move& move : trial_) {
      if (takes_kickers(move)) attach_kickers(move, rest);
    }
    worth += take_groups(rest, 1);
    const bool is_shorter = worth == best_.worth && trial_.size() < best_.moves.size();
    if (worth > best_.worth || is_shorter) best_ = {trial_, worth};
  }

  /// Moves each rank that has at least `least` cards from `rest` to `trial_`, and returns their worth.
  int take_groups(Ranks& rest, int least) {
    int worth = 0;
    for (Rank rank = rest.lowest(); rank <= big_joker; ++rank) {
      const int count = rest[rank];
      if (count < least) continue;
      trial_.push_back({{group_types[count - 1], 1, rank}, Ranks::of(rank, count)});
      rest -= trial_.back().cards;
      worth += group_worth(rank, count);
    }
    return worth;
  }

  static void attach_kickers(Move& body, Ranks& rest) {
    const Kickers solos = lowest_kickers(body, rest, 1);
    const Kickers pairs = lowest_kickers(body, rest, 2);
    if (std::min(solos.worth, pairs.worth) >= 0) return;
    const bool is_chain = body.combo.length > 1;
    const bool by_pairs = pairs.worth < solos.worth;
    if (by_pairs) {
      body.combo.type = is_chain ? Type::trio_pair_chain : Type::trio_pair;
    } else {
      body.combo.type = is_chain ? Type::trio_solo_chain : Type::trio_solo;
    }
    const Ranks kickers = by_pairs ? pairs.cards : solos.cards;
    body.cards += kickers;
    rest -= kickers;
  }

  std::vector<Move> moves_;  // These chains have been taken so far.
  std::vector<Move> trial_;
  Plan best_{{}, std::numeric_limits<int>::min()};
};

}  // namespace

const Plan& Planner::plan(Ranks hand) {
  const auto [entry, is_new] = plans_.try_emplace(hand.bits());
  if (is_new) entry->second = Splitter(hand).best();
  return entry->second;
}

}  // namespace parlor::doudizhu
