#include "games/doudizhu/doudizhu.h"

#include <gtest/gtest.h>

#include <algorithm>
#include <numeric>
#include <set>

#include "parlor/testkit.h"

namespace parlor::test::doudizhu_test {
namespace {

using namespace doudizhu;
using Command = DouDizhu::Command;
using Scores = std::vector<std::int64_t>;
using Seats = std::vector<Seat>;

/// A match that seat 0 opens, unless told otherwise.
class Hand final : public Step {
 public:
  explicit Hand(Bidding bidding, std::uint64_t seed = 1, Seat opener = 0)
      : random_(Random::from_number(seed)), opener_(opener) {
    state = DouDizhu::setup({bidding}, *this);
  }

  /// Seat 0 is landlord at a stake of 3, and leads.
  Hand(std::string_view landlord, std::string_view second, std::string_view third) : Hand(Bidding::points) {
    act({Bid{3}});
    Cards deck(deck_size);
    std::iota(deck.begin(), deck.end(), 0);
    for (Seat seat = 0; const std::string_view letters : {landlord, second, third}) {
      state.hands[seat] = pick(deck, parse_ranks(letters));
      for (const Card card : state.hands[seat++]) std::erase(deck, card);
    }
  }

  void act(std::initializer_list<Command> commands) {
    for (const Command& command : commands) {
      ASSERT_EQ(refusal(command), "");
      DouDizhu::apply(state, state.turn, command, *this);
    }
  }
  void play(std::initializer_list<std::string_view> turns) {
    for (const std::string_view letters : turns) act({letters == "-" ? Command(Pass{}) : cards(letters)});
  }
  Play cards(std::string_view letters) const { return {pick(state.hands[state.turn], parse_ranks(letters))}; }
  std::string refusal(const Command& command) const {
    return DouDizhu::check(state, state.turn, command).value_or(Refusal{}).code;
  }
  DouDizhu::View view(Viewer viewer = {}) const { return DouDizhu::view(state, viewer); }
  void run_out_the_clock() { DouDizhu::on_clock(state, state.turn, *this); }
  void change(Seat seat, SeatChange change) { DouDizhu::on_seat(state, seat, change, *this); }

  int seats() const override { return seat_count; }
  std::optional<SeatedPlayer> player(Seat) const override { return SeatedPlayer(); }
  void set_encoded_data(Seat, Data) override {}
  void set_encoded_property(std::string_view, Data) override {}
  Seat first_seat() const override { return opener_; }
  Millis now() const override { return 0; }
  Random& random() override { return random_; }
  std::int64_t tick() const override { return 0; }
  bool is_guest(Seat) const override { return false; }
  int lag(Seat) const override { return 0; }
  void unrate() override {}
  void restart_clock(Seat) override {}
  void set_timer(TimerId, Millis) override {}
  void cancel_timer(TimerId) override {}
  void finish(Result outcome) override { result = std::move(outcome); }
  void emit_data(Audience, std::string_view name, Data data) override {
    EXPECT_EQ(name, "shuffled");
    shuffles.push_back(decode<Shuffled>(data.node()).redeals);
  }

  DouDizhu::State state;
  Result result;
  std::vector<int> shuffles;

 private:
  Random random_;
  Seat opener_;
};

TEST(DouDizhu, DealsEachCardOnceAndShowsOnlyOnesOwn) {
  const Hand hand(Bidding::points, 1, 2);
  std::set<Card> seen(hand.state.extra.begin(), hand.state.extra.end());
  for (Seat seat = 0; seat < seat_count; ++seat) {
    const Cards own = hand.view(seat).hand;
    EXPECT_EQ(own.size(), 17);
    EXPECT_EQ(DouDizhu::awaits(hand.state, seat), seat == 2);
    seen.insert(own.begin(), own.end());
  }
  EXPECT_EQ(seen.size(), deck_size);
  EXPECT_TRUE(hand.view().hand.empty() && hand.view().extra.empty() && hand.view().hands.empty());
  EXPECT_EQ(hand.shuffles, std::vector{0});
}

void expect_auction(Bidding bidding, std::initializer_list<Command> commands, Seat landlord, int stake) {
  Hand hand(bidding);
  hand.act(commands);
  const DouDizhu::View view = hand.view(landlord);
  EXPECT_EQ(view.stage, Stage::playing);
  EXPECT_EQ(view.landlord, landlord);
  EXPECT_EQ(view.turn, landlord);
  EXPECT_EQ(view.stake, stake);
  EXPECT_EQ(view.cards_left[landlord], 20);
  EXPECT_EQ(view.extra.size(), 3);
  EXPECT_TRUE(std::ranges::includes(view.hand, view.extra));
}

TEST(DouDizhu, TheTopBidOfOneRoundWins) {
  expect_auction(Bidding::points, {Bid{1}, Pass{}, Pass{}}, 0, 1);
  expect_auction(Bidding::points, {Bid{1}, Bid{2}, Pass{}}, 1, 2);
  expect_auction(Bidding::points, {Pass{}, Pass{}, Bid{2}}, 2, 2);
  expect_auction(Bidding::points, {Bid{1}, Bid{3}}, 1, 3);
}

TEST(DouDizhu, EachRobDoublesAndTheCallerHasTheLastWord) {
  expect_auction(Bidding::rob, {Call{}, Pass{}, Pass{}}, 0, 1);
  expect_auction(Bidding::rob, {Pass{}, Pass{}, Call{}}, 2, 1);
  expect_auction(Bidding::rob, {Call{}, Call{}, Pass{}, Pass{}}, 1, 2);
  expect_auction(Bidding::rob, {Call{}, Call{}, Call{}, Pass{}}, 2, 4);
  expect_auction(Bidding::rob, {Call{}, Call{}, Call{}, Call{}}, 0, 8);
  expect_auction(Bidding::rob, {Pass{}, Call{}, Call{}, Call{}}, 1, 4);
}

TEST(DouDizhu, RedealsAreCappedAndThenTheLandlordIsDrawn) {
  for (const Bidding bidding : {Bidding::points, Bidding::rob}) {
    Hand hand(bidding);
    for (int redeals = 1; redeals <= max_redeals; ++redeals) {
      const Cards before = hand.view(0).hand;
      hand.act({Pass{}, Pass{}, Pass{}});
      EXPECT_NE(hand.view(0).hand, before);
      EXPECT_EQ(hand.view().redeals, redeals);
      EXPECT_EQ(hand.view().turn, 0);
      EXPECT_TRUE(hand.view().bids.empty());
    }
    hand.act({Pass{}, Pass{}, Pass{}});
    EXPECT_EQ(hand.view().stage, Stage::playing);
    EXPECT_EQ(hand.view().stake, 1);
    EXPECT_EQ(hand.shuffles, (std::vector{0, 1, 2, 3}));
  }
}

TEST(DouDizhu, WithoutBiddingAnySeatMayBeDrawn) {
  std::set<Seat> landlords;
  for (int seed = 1; seed <= 20; ++seed) landlords.insert(Hand(Bidding::none, seed).view().landlord.value());
  EXPECT_EQ(landlords.size(), seat_count);
}

TEST(DouDizhu, EachBadBidHasItsOwnCode) {
  Hand hand(Bidding::points);
  EXPECT_EQ(DouDizhu::check(hand.state, 1, Bid{1}).value().code, "not_your_turn");
  EXPECT_EQ(hand.refusal(Bid{0}), "bid_too_low");
  EXPECT_EQ(hand.refusal(Bid{4}), "bid_too_high");
  EXPECT_EQ(hand.refusal(Call{}), "wrong_bidding");
  EXPECT_EQ(hand.refusal(Play{{hand.view(0).hand.front()}}), "wrong_stage");
  hand.act({Bid{2}});
  EXPECT_EQ(hand.refusal(Bid{2}), "bid_too_low");
  EXPECT_EQ(Hand(Bidding::rob).refusal(Bid{1}), "wrong_bidding");
}

TEST(DouDizhu, EachBadPlayHasItsOwnCode) {
  Hand hand("355", "4455K", "9");
  EXPECT_EQ(DouDizhu::check(hand.state, 1, Play{{4}}).value().code, "not_your_turn");
  EXPECT_EQ(hand.refusal(Pass{}), "must_lead");
  EXPECT_EQ(hand.refusal(Bid{3}), "wrong_stage");
  for (const Card card : {-1, 1, 4, deck_size}) EXPECT_EQ(hand.refusal(Play{{0, card}}), "not_held");
  EXPECT_EQ(hand.refusal(Play{{0, 0}}), "duplicate_card");
  EXPECT_EQ(hand.refusal(Play{}), "no_combination");
  EXPECT_EQ(hand.refusal(hand.cards("35")), "no_combination");
  hand.play({"55"});
  for (const char* letters : {"44", "55", "K"}) EXPECT_EQ(hand.refusal(hand.cards(letters)), "too_low");
}

TEST(DouDizhu, APassDoesNotBarPlayingAndTwoPassesGiveTheLead) {
  Hand hand("34", "5K", "67");
  hand.play({"3", "-", "6", "-"});
  EXPECT_EQ(hand.view().to_beat.value().seat, 2);
  hand.play({"K", "-", "-"});
  EXPECT_EQ(hand.view().turn, 1);
  EXPECT_FALSE(hand.view().to_beat);
  EXPECT_EQ(hand.view().plays.size(), 7);
  EXPECT_EQ(hand.refusal(Pass{}), "must_lead");
}

TEST(DouDizhu, TheLandlordWinsFromBothAndAllHandsAreShown) {
  Hand hand("3A", "45", "6");
  hand.play({"3", "4", "-", "A"});
  EXPECT_EQ(hand.result.winners, Seats{0});
  EXPECT_EQ(hand.result.reason, "played_out");
  EXPECT_EQ(hand.result.scores, (Scores{6, -3, -3}));
  EXPECT_EQ(hand.view().hands, (std::vector<Cards>{{}, {8}, {12}}));
  EXPECT_FALSE(hand.view().turn || hand.view().spring || DouDizhu::awaits(hand.state, 0));
}

TEST(DouDizhu, BombsAndTheRocketDoubleButFourWithKickersDoesNot) {
  Hand hand("33334566668", "55", "9BR");
  hand.play({"333345", "-", "-"});
  EXPECT_EQ(hand.view().multiplier, 1);
  hand.play({"6666", "-", "BR", "-", "-", "9"});
  EXPECT_EQ(hand.view().multiplier, 4);
  EXPECT_EQ(hand.result.winners, (Seats{1, 2}));
  EXPECT_EQ(hand.result.scores, (Scores{-24, 12, 12}));
}

TEST(DouDizhu, ASpringDoubles) {
  Hand hand("34", "5", "6");
  hand.play({"3", "-", "-", "4"});
  EXPECT_EQ(hand.view().spring, Spring::spring);
  EXPECT_EQ(hand.result.scores, (Scores{12, -6, -6}));
}

TEST(DouDizhu, AnAntiSpringDoubles) {
  Hand hand("34", "56", "7");
  hand.play({"3", "5", "-", "-", "6"});
  EXPECT_EQ(hand.view().spring, Spring::anti_spring);
  EXPECT_EQ(hand.result.scores, (Scores{-12, 6, 6}));
}

TEST(DouDizhu, TheClockPassesOrLeadsTheLowestCard) {
  Hand bidding(Bidding::points);
  bidding.run_out_the_clock();
  EXPECT_EQ(bidding.view().bids.at(0).points, 0);

  Hand hand("44K", "A", "2");
  hand.run_out_the_clock();
  hand.run_out_the_clock();
  EXPECT_EQ(hand.view().plays.at(0).cards, Cards{4});
  EXPECT_FALSE(hand.view().plays.at(1).combo);
}

TEST(DouDizhu, ALeaversSideLosesWhatIsAtStake) {
  for (const auto& [leaver, scores] : {std::pair{0, Scores{-12, 6, 6}}, {2, Scores{12, -6, -6}}}) {
    Hand hand("33334", "5", "6");
    hand.play({"3333"});
    hand.change(leaver, SeatChange::dropped);
    EXPECT_EQ(hand.view().stage, Stage::playing);
    hand.change(leaver, SeatChange::left);
    EXPECT_EQ(hand.result.reason, "forfeit");
    EXPECT_EQ(hand.result.scores, scores);
  }
}

TEST(DouDizhu, ALeaverLosesAloneDuringTheBidding) {
  Hand hand(Bidding::points);
  hand.change(1, SeatChange::left);
  EXPECT_EQ(hand.result.winners, (Seats{0, 2}));
  EXPECT_EQ(hand.result.scores, (Scores{1, -2, 1}));
}

Command propose(const DouDizhu::View& view, Seat, Random& random) {
  const std::vector<Move> moves = legal_moves(ranks_of(view.hand), view.to_beat ? view.to_beat->combo : std::nullopt);
  if (random.below(10) == 0) return Play{{random.below(deck_size), random.below(deck_size)}};
  if (moves.empty() || random.below(view.stage == Stage::bidding ? 2 : 8) == 0) return Pass{};
  if (view.stage == Stage::bidding) return random.below(2) == 0 ? Command(Call{}) : Bid{random.below(5)};
  return Play{pick(view.hand, moves[random.below(static_cast<int>(moves.size()))].cards)};
}

void reshuffle(DouDizhu::State& state, Viewer viewer, Random& random) {
  if (state.stage == Stage::over) return;
  std::vector<Card*> hidden;
  for (Seat seat = 0; seat < seat_count; ++seat) {
    if (seat == viewer) continue;
    for (Card& card : state.hands[seat]) hidden.push_back(&card);
  }
  if (!state.landlord) {
    for (Card& card : state.extra) hidden.push_back(&card);
  }
  for (Card* card : hidden) std::swap(*card, *hidden[random.below(static_cast<int>(hidden.size()))]);
  for (Cards& hand : state.hands) std::ranges::sort(hand);
}

class DouDizhuKit : public testing::TestWithParam<Bidding> {};
INSTANTIATE_TEST_SUITE_P(EachBidding, DouDizhuKit, testing::Values(Bidding::points, Bidding::rob, Bidding::none));

TEST_P(DouDizhuKit, PassesWithItsSecretsKept) {
  const testkit::Report report = testkit::run<DouDizhu>(
      {.options = {GetParam()}, .propose = propose, .reshuffle = reshuffle, .playouts = 2, .inputs_per_playout = 400});
  EXPECT_EQ(report.failure, "");
  EXPECT_GT(report.commands_applied, 50);
  EXPECT_GT(report.commands_refused, 50);
  EXPECT_GT(report.matches_finished, 0);
}

}  // namespace
}  // namespace parlor::test::doudizhu_test
