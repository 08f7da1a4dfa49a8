#include "games/doudizhu/doudizhu.h"

#include <algorithm>
#include <bitset>
#include <numeric>

namespace parlor::doudizhu {
namespace {

using State = DouDizhu::State;
using Command = DouDizhu::Command;

constexpr int cards_dealt = 17;

int stake_of(const State& state) {
  int stake = state.landlord ? 1 : 0;
  for (const BidMade& bid : state.bids) stake = std::max(stake, bid.points);
  return stake;
}

int multiplier_of(const State& state) {
  const auto doubles = [](const PlayMade& play) { return play.combo && is_bomb_or_rocket(*play.combo); };
  return (state.spring ? 2 : 1) << std::ranges::count_if(state.plays, doubles);
}

/// Returns null when the seat to move leads.
const PlayMade* play_to_beat(const State& state) {
  if (state.stage != Stage::playing) return nullptr;
  const auto last =
      std::find_if(state.plays.rbegin(), state.plays.rend(), [](const PlayMade& play) { return play.combo; });
  return last == state.plays.rend() || last->seat == state.turn ? nullptr : &*last;
}

Verdict check_bid(const State& state, const Command& command) {
  if (std::holds_alternative<Pass>(command)) return {};
  if (std::holds_alternative<Play>(command)) return Refusal{"wrong_stage", "the bidding is not over"};
  const auto* bid = std::get_if<Bid>(&command);
  if (!bid) return state.bidding == Bidding::rob ? Verdict() : Refusal{"wrong_bidding", "this table bids points"};
  if (state.bidding == Bidding::rob) return Refusal{"wrong_bidding", "this table calls and robs"};
  if (bid->points <= stake_of(state)) return Refusal{"bid_too_low", "a bid must be above the stake"};
  if (bid->points > max_points) return Refusal{"bid_too_high", "a bid is at most three points"};
  return {};
}

Verdict check_held(const Cards& hand, const Cards& cards) {
  std::bitset<deck_size> named;
  for (const Card card : cards) {
    if (!std::ranges::binary_search(hand, card)) return Refusal{"not_held", "you do not hold all of those cards"};
    if (named[card]) return Refusal{"duplicate_card", "a card is named twice"};
    named.set(card);
  }
  return {};
}

Verdict check_play(const State& state, const Command& command) {
  const PlayMade* last = play_to_beat(state);
  if (std::holds_alternative<Pass>(command)) return last ? Verdict() : Refusal{"must_lead", "the leader cannot pass"};
  const auto* play = std::get_if<Play>(&command);
  if (!play) return Refusal{"wrong_stage", "the bidding is over"};
  if (Verdict refusal = check_held(state.hands[state.turn], play->cards)) return refusal;
  const std::optional<Combo> combo = classify(ranks_of(play->cards));
  if (!combo) return Refusal{"no_combination", "those cards are not a combination"};
  if (last && !beats(*combo, *last->combo)) return Refusal{"too_low", "those cards do not beat the last play"};
  return {};
}

void deal(State& state, Step& step) {
  Cards deck(deck_size);
  std::iota(deck.begin(), deck.end(), 0);
  step.random().shuffle(deck);
  step.emit(Audience::all(), Shuffled{state.redeals});
  auto top = deck.begin();
  for (Cards& hand : state.hands) {
    hand.assign(top, top + cards_dealt);
    std::ranges::sort(hand);
    top += cards_dealt;
  }
  state.extra.assign(top, deck.end());
  std::ranges::sort(state.extra);
  state.bids.clear();
  state.turn = step.first_seat();
}

void make_landlord(State& state, Seat seat) {
  Cards& hand = state.hands[seat];
  hand.insert(hand.end(), state.extra.begin(), state.extra.end());
  std::ranges::sort(hand);
  state.landlord = state.turn = seat;
  state.stage = Stage::playing;
}

/// Each seat bids once. Only a caller who was robbed bids again.
std::optional<Seat> next_bidder(const State& state) {
  if (state.bidding == Bidding::points && stake_of(state) == max_points) return std::nullopt;
  if (state.bids.size() < seat_count) return seat_after(state.turn);
  const bool robbed = state.bidding == Bidding::rob && stake_of(state) > 1;
  if (robbed && state.bids.size() == seat_count) return std::ranges::find(state.bids, 1, &BidMade::points)->seat;
  return std::nullopt;
}

int points_named(const State& state, const Command& command) {
  if (const auto* bid = std::get_if<Bid>(&command)) return bid->points;
  return std::holds_alternative<Call>(command) ? std::max(1, 2 * stake_of(state)) : 0;
}

void apply_bid(State& state, const Command& command, Step& step) {
  state.bids.push_back({state.turn, points_named(state, command)});
  if (const std::optional<Seat> next = next_bidder(state)) {
    state.turn = *next;
  } else if (stake_of(state) > 0) {
    make_landlord(state, std::ranges::max(state.bids, {}, &BidMade::points).seat);
  } else if (state.redeals < max_redeals) {
    ++state.redeals;
    deal(state, step);
  } else {
    make_landlord(state, step.random().below(seat_count));
  }
}

/// Ends the hand. `loner` either wins from each of the other two players, or pays each of them.
void finish_hand(State& state, Seat loner, bool loner_wins, std::string reason, Step& step) {
  const std::int64_t amount = std::int64_t{std::max(stake_of(state), 1)} * multiplier_of(state);
  const std::int64_t gain = loner_wins ? amount : -amount;
  Result result{{}, std::move(reason)};
  for (Seat seat = 0; seat < seat_count; ++seat) {
    result.scores.push_back(seat == loner ? 2 * gain : -gain);
    if (result.scores.back() > 0) result.winners.push_back(seat);
  }
  state.stage = Stage::over;
  step.finish(std::move(result));
}

std::optional<Spring> spring_of(const State& state) {
  int by_landlord = 0;
  int by_peasants = 0;
  for (const PlayMade& play : state.plays) {
    if (!play.combo) continue;
    if (play.seat == state.landlord) {
      ++by_landlord;
    } else {
      ++by_peasants;
    }
  }
  if (by_peasants == 0) return Spring::spring;
  return by_landlord == 1 ? std::optional(Spring::anti_spring) : std::nullopt;
}

void apply_play(State& state, const Command& command, Step& step) {
  PlayMade& made = state.plays.emplace_back(PlayMade{state.turn});
  Cards& hand = state.hands[state.turn];
  if (const auto* play = std::get_if<Play>(&command)) {
    made.cards = play->cards;
    std::ranges::sort(made.cards);
    made.combo = classify(ranks_of(made.cards));
    for (const Card card : made.cards) std::erase(hand, card);
  }
  if (hand.empty()) {
    state.spring = spring_of(state);
    finish_hand(state, *state.landlord, state.turn == state.landlord, "played_out", step);
  } else {
    state.turn = seat_after(state.turn);
  }
}

}  // namespace

State DouDizhu::setup(const Options& options, Step& step) {
  State state{.bidding = options.bidding};
  deal(state, step);
  if (state.bidding == Bidding::none) make_landlord(state, step.random().below(seat_count));
  return state;
}

Verdict DouDizhu::check(const State& state, Seat seat, const Command& command) {
  if (!awaits(state, seat)) return Refusal{"not_your_turn", "it is another player's turn"};
  return state.stage == Stage::bidding ? check_bid(state, command) : check_play(state, command);
}

void DouDizhu::apply(State& state, Seat, const Command& command, Step& step) {
  if (state.stage == Stage::bidding) {
    apply_bid(state, command, step);
  } else {
    apply_play(state, command, step);
  }
}

void DouDizhu::on_seat(State& state, Seat seat, SeatChange change, Step& step) {
  if (change != SeatChange::left || step.player(seat).value().bot) return;
  const Seat loner = state.landlord.value_or(seat);
  finish_hand(state, loner, loner != seat, "forfeit", step);
}

bool DouDizhu::awaits(const State& state, Seat seat) { return state.stage != Stage::over && state.turn == seat; }

void DouDizhu::on_clock(State& state, Seat seat, Step& step) {
  const bool leads = state.stage == Stage::playing && !play_to_beat(state);
  apply(state, seat, leads ? Command(Play{{state.hands[seat].front()}}) : Pass{}, step);
}

DouDizhu::View DouDizhu::view(const State& state, Viewer viewer) {
  View view{.stage = state.stage,
            .bidding = state.bidding,
            .redeals = state.redeals,
            .bids = state.bids,
            .landlord = state.landlord,
            .stake = stake_of(state),
            .multiplier = multiplier_of(state),
            .plays = state.plays,
            .spring = state.spring};
  for (Seat seat = 0; seat < seat_count; ++seat) view.cards_left[seat] = static_cast<int>(state.hands[seat].size());
  if (viewer) view.hand = state.hands[*viewer];
  if (state.landlord) view.extra = state.extra;
  if (const PlayMade* last = play_to_beat(state)) view.to_beat = *last;
  if (state.stage == Stage::over) {
    view.hands.assign(state.hands.begin(), state.hands.end());
  } else {
    view.turn = state.turn;
  }
  return view;
}

}  // namespace parlor::doudizhu
