#include "replication/interest.h"

#include <gtest/gtest.h>

#include "parlor/testkit.h"
#include "replication/tick_reader.h"
#include "support/meadow_game.h"

namespace parlor::test {
namespace {

using replication::Interest;

constexpr int sight = Meadow::info.sight;

/// A meadow, and what each of its walkers has been told.
class Crowd {
 public:
  explicit Crowd(const std::vector<Vec>& places)
      : at(places),
        copies(places.size()),
        state_(match::RoomSpec(rules_of<Meadow>(Meadow::files(size(), 1)), encode(std::monostate()).node()), "r",
               Random::from_number(1)),
        interest_(state_) {
    reader_.take_view(encode(std::map<std::string, Data>{{"types", state_.rules()->compact_types().described}}).node());
    for (Seat seat = 0; seat < size(); ++seat) {
      const std::string name = std::to_string(seat);
      const match::Stay character{seat, encode(Meadow::Character{}), name};
      state_.apply({0, MemberId(seat), match::Join{.who = {name, name}, .policy = {}, .stay = character}});
    }
  }

  int size() const { return static_cast<int>(at.size()); }

  /// Returns the longest list that anyone was sent.
  std::size_t tick() {
    match::Tick tick;
    tick.steps.emplace_back();
    for (Seat seat = 0; seat < size(); ++seat) tick.steps[0].push_back({seat, encode(Meadow::Control{at[seat]}), 0});
    state_.apply({.action = tick});
    interest_.update(state_);
    std::size_t longest = 0;
    for (Seat seat = 0; seat < viewers; ++seat) {
      std::string list;
      interest_.write_changes(seat, seat % 2 == 0 ? even_seats : PatchForm::plain, list);
      reader_.apply_entities(copies[seat], Node(list));
      longest = std::max(longest, list.size());
    }
    return longest;
  }

  bool is_current(Seat viewer, Seat other) const {
    const auto copy = copies[viewer].find(other);
    return copy != copies[viewer].end() && copy->second == encode(Meadow::Entity{std::to_string(other), at[other]});
  }

  std::vector<Vec> at;
  std::vector<replication::Entities> copies;
  int viewers = size();  // the first so many are told
  PatchForm even_seats = PatchForm::compact;

 private:
  match::RoomState state_;
  Interest interest_;
  replication::TickReader reader_;
};

TEST(Interest, EachSeatHoldsExactlyWhatIsNearAsItIsNow) {
  constexpr std::uint64_t seed = 1;
  SCOPED_TRACE(seed);
  Random random = Random::from_number(seed);
  const auto offset = [&](int reach) {
    return Vec{random.below(2 * reach + 1) - reach, random.below(2 * reach + 1) - reach};
  };
  std::vector<Vec> places(40);
  for (Vec& place : places) place = offset(3 * sight);
  Crowd crowd(places);
  for (int tick = 0; tick < 60; ++tick) {
    for (Vec& place : crowd.at) place = place + offset(random.below(3) * sight / 4);
    crowd.tick();
    for (Seat viewer = 0; viewer < crowd.size(); ++viewer) {
      for (Seat other = 0; other < crowd.size(); ++other) {
        const bool is_held = crowd.copies[viewer].contains(other);
        ASSERT_EQ(is_held, crowd.is_current(viewer, other));
        ASSERT_TRUE(within(crowd.at[viewer], crowd.at[other], is_held ? sight + sight / 8 : sight) == is_held);
      }
    }
  }
}

TEST(Interest, AnEntityOnTheEdgeDoesNotFlicker) {
  Crowd crowd({{}, {}});
  for (const auto& [distance, is_held] :
       {std::pair{801, false}, {800, true}, {801, true}, {900, true}, {901, false}, {801, false}}) {
    crowd.at[1].x = -distance;
    crowd.tick();
    EXPECT_EQ(crowd.copies[0].contains(1), is_held) << distance;
  }
}

/// The walkers stand in a row, and their changes are well above the budget.
void check_crowd(PatchForm form, int walkers, int spacing) {
  std::vector<Vec> places;
  for (int seat = 0; seat < walkers; ++seat) places.push_back({spacing * seat, 0});
  Crowd crowd(places);
  crowd.even_seats = form;
  std::vector<int> times_current(places.size());
  crowd.viewers = 3;
  for (int tick = 0; tick < 30; ++tick) {
    for (Vec& place : crowd.at) place.y += 1;
    EXPECT_LE(crowd.tick(), Interest::budget_bytes + 3);
    for (Seat other = 0; other < crowd.size(); ++other) times_current[other] += crowd.is_current(0, other) ? 1 : 0;
  }
  EXPECT_EQ(times_current.front(), 30);
  EXPECT_LT(times_current.back(), 20);
  EXPECT_GE(std::ranges::min(times_current), 3);

  for (int tick = 0; tick < 4; ++tick) crowd.tick();
  for (Seat other = 0; other < crowd.size(); ++other) EXPECT_TRUE(crowd.is_current(0, other)) << other;
}

TEST(Interest, InACrowdTheBudgetHoldsTheNearestComeMostOftenAndNobodyStarves) {
  check_crowd(PatchForm::plain, 150, 5);
  check_crowd(PatchForm::compact, 380, 2);
}

TEST(Interest, AWorldPassesTheTestKit) {
  const testkit::Report report = testkit::run<Meadow>(
      {.propose = [](const Meadow::View&, Seat, Random&) -> Meadow::Command { return Earn{}; },
       .steer = [](const Meadow::View&, Seat, Random& random) { return Meadow::Control{{random.below(2 * sight), 0}}; },
       .playouts = 3},
      Meadow::files(4, 1));
  EXPECT_EQ(report.failure, "");
  EXPECT_GT(report.commands_applied, 0);
}

}  // namespace
}  // namespace parlor::test
