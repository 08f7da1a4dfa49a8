#include "services/lobby/pool.h"

#include <gmock/gmock.h>

#include <algorithm>
#include <map>

namespace parlor::services::lobby {
namespace {

using testing::ElementsAre;
using testing::IsEmpty;

Ticket ticket(MemberId member, std::int64_t rating, Millis since = 0, std::optional<Millis> bots_at = {}) {
  return {{member, {}, {}}, rating, since, bots_at};
}

std::vector<std::vector<MemberId>> pass(Pool& pool, Millis now) {
  std::vector<std::vector<MemberId>> groups;
  for (const Pool::Group& group : pool.pass(now)) {
    std::vector<MemberId>& members = groups.emplace_back();
    for (const match::MatchedPlayer& entrant : group) members.push_back(entrant.member);
    std::ranges::sort(members);
  }
  return groups;
}

TEST(Pool, TheWindowIsThatOfWhoeverHasWaitedLongest) {
  Pool pool({.max = 2});
  pool.add(ticket(1, 1500, 0));
  pool.add(ticket(2, 1700, 1900));
  EXPECT_THAT(pass(pool, 1999), IsEmpty());
  EXPECT_THAT(pass(pool, 2000), ElementsAre(ElementsAre(1, 2)));
  EXPECT_TRUE(pool.empty());
}

TEST(Pool, NobodyMeetsThemselves) {
  Pool pool({.max = 2});
  pool.add(ticket(1, 1500));
  pool.add(ticket(1, 1500));
  EXPECT_THAT(pass(pool, 0), IsEmpty());
  EXPECT_TRUE(pool.remove(1));
  EXPECT_FALSE(pool.remove(1));
  EXPECT_TRUE(pool.empty());
}

TEST(Pool, ThoseWhoWouldTakeBotsGetEachOtherFirst) {
  Pool pool({.max = 3});
  pool.add(ticket(1, 1000, 0, 500));
  pool.add(ticket(2, 2000, 400, 900));
  pool.add(ticket(3, 3000, 0));
  EXPECT_THAT(pass(pool, 499), IsEmpty());
  EXPECT_THAT(pass(pool, 500), ElementsAre(ElementsAre(1, 2)));
}

TEST(Pool, AMatchThatIsNotFullWaitsAndThenHasEvenTeams) {
  Pool pool({.max = 6, .min = 2, .teams = 2, .start_after_ms = 3000});
  for (const MemberId member : {1, 2, 3, 4, 5}) pool.add(ticket(member, 1500));
  EXPECT_THAT(pass(pool, 2999), IsEmpty());
  EXPECT_THAT(pass(pool, 3000), ElementsAre(ElementsAre(1, 2, 3, 4)));
  EXPECT_FALSE(pool.empty());
}

TEST(Pool, TeamsGetEqualStrength) {
  Pool pool({.max = 4, .teams = 2});
  for (const MemberId member : {1, 2, 3, 4}) pool.add(ticket(member, 1500 + 10 * static_cast<int>(member)));
  const Pool::Group seats = pool.pass(0).at(0);
  EXPECT_EQ(seats[0].member + seats[2].member, seats[1].member + seats[3].member);
}

TEST(Pool, BotsOnlyMakeUpTheFewestPlayersAndEvenTeams) {
  EXPECT_EQ(GroupSize{.max = 3}.bots_for(1), 2);
  const GroupSize teams{.max = 8, .min = 2, .teams = 2};
  EXPECT_EQ(teams.bots_for(1), 1);
  EXPECT_EQ(teams.bots_for(3), 1);
  EXPECT_EQ(teams.bots_for(4), 0);
}

/// Checks a pool against the tickets that it should hold.
class Ledger {
 public:
  explicit Ledger(int seats) : seats_(seats), pool_({.max = seats}) {}

  void add(const Ticket& added) {
    pool_.add(added);
    waiting_.emplace(added.entrant.member, added);
  }

  void cancel(MemberId member) { EXPECT_EQ(pool_.remove(member).has_value(), waiting_.erase(member) == 1); }

  void run_pass(Millis now) {
    for (const std::vector<MemberId>& members : pass(pool_, now)) {
      std::vector<Ticket> group;
      for (const MemberId member : members) {
        ASSERT_TRUE(waiting_.contains(member)) << "matched twice, or after its cancel";
        group.push_back(waiting_.extract(member).mapped());
      }
      ASSERT_LE(group.size(), seats_);
      EXPECT_TRUE(is_fair(group, now) || may_have_bots(group, now));
    }
    for (const auto& [member, left] : waiting_) EXPECT_FALSE(left.bots_at && *left.bots_at <= now) << "overdue";
    EXPECT_EQ(pool_.empty(), waiting_.empty());
  }

  std::size_t waiting() const { return waiting_.size(); }

 private:
  bool is_fair(const std::vector<Ticket>& group, Millis now) const {
    const auto [lowest, highest] = std::ranges::minmax(group, {}, &Ticket::rating);
    const Millis wait = now - std::ranges::min(group, {}, &Ticket::since).since;
    return group.size() == seats_ && highest.rating - lowest.rating <= 100 + wait / 20;
  }

  static bool may_have_bots(const std::vector<Ticket>& group, Millis now) {
    return std::ranges::all_of(group, [](const Ticket& one) { return one.bots_at.has_value(); }) &&
           std::ranges::any_of(group, [now](const Ticket& one) { return one.bots_at <= now; });
  }

  std::size_t seats_;
  Pool pool_;
  std::map<MemberId, Ticket> waiting_;
};

TEST(Pool, UnderRandomTrafficEachTicketEndsOnceAndFairly) {
  for (int seed = 0; seed < 40 && !HasFailure(); ++seed) {
    SCOPED_TRACE("seed " + std::to_string(seed));
    Random random = Random::from_number(seed);
    const int seats = 1 + seed % 5;
    Ledger ledger(seats);
    Millis now = 0;
    for (; now < 15'000; now += 100) {
      for (int arrivals = random.below(4); arrivals > 0; --arrivals) {
        const int member = random.below(60);
        const int rating = 500 + random.below(2500);
        ledger.add(ticket(member, rating, now, random.below(3) == 0 ? std::optional(now + 1000) : std::nullopt));
      }
      ledger.cancel(random.below(60));
      ledger.run_pass(now);
    }
    ledger.run_pass(now + 60'000);
    EXPECT_LT(ledger.waiting(), seats);
  }
}

}  // namespace
}  // namespace parlor::services::lobby
