#include <fmt/core.h>
#include <gmock/gmock.h>

#include "journal/pending_writes.h"
#include "journal/recovery.h"
#include "parlor/rules_of.h"
#include "support/manual_database.h"
#include "support/manual_loop.h"
#include "support/probe_game.h"

namespace parlor::test::journal_test {
namespace {

using match::Input;
using testing::ElementsAre;

/// A room's state and its pending writes, with none of the room around them.
class Journal : public testing::Test {
 protected:
  /// Takes an input. It has a reply, as a request's does.
  void take(MemberId member, match::Action action) {
    const Input input{state.data().time + 1, member, std::move(action)};
    writes.prepare(state, input);
    const match::Effects effects = state.apply(input);
    writes.add(state, input, effects, journal::HeldReply{.caller = {.from = {member}}, .newcomers = effects.arrivals});
  }

  std::vector<journal::HeldReply> store() {
    database.commit(writes.begin_write());
    std::vector<journal::HeldReply> replies = writes.end_write(true);
    writes.drop_undo_log(state);
    return replies;
  }

  void join(MemberId member) { take(member, match::Join{{fmt::format("p{}", member), "Name"}, {}}); }
  void count(MemberId member) { take(member, match::Act{encode(Probe::Command(Count{}))}); }

  void start_match() {
    for (const MemberId member : {1, 2}) join(member);
    for (const MemberId member : {1, 2}) take(member, match::SetReady{});
    store();
  }

  journal::RecoveredRooms recover() {
    return journal::recover_rooms(*database.sql, games, cluster::Shards().set(), [](store::Sql&, Player&) {});
  }

  std::vector<journal::Announcement> take_announcements() {
    std::vector<journal::Announcement> taken;
    std::set<std::int64_t> failed;
    journal::take_announcements(*database.sql, failed, [&](const journal::Announcement& one) { taken.push_back(one); });
    return taken;
  }

  ManualLoop loop;
  ManualDatabase database;
  const match::Catalog games{{"probe", rules_of<Probe>()}};
  const journal::JournalContext context{loop, database, [](const Info&) { return false; }};
  match::RoomState state{match::RoomSpec(games.at("probe"), encode(std::monostate()).node()), "r",
                         Random::from_number(1)};
  journal::PendingWrites writes{context, {}};
};

TEST_F(Journal, ARoomIsRecoveredAsItWasAfterEachCommit) {
  start_match();
  for (int move = 0; move < 70; ++move) {
    count(1 + move % 2);
    store();
    ASSERT_EQ(recover().rooms.at(0).state.save(), state.save()) << "after move " << move;
  }
}

TEST_F(Journal, ASnapshotBoundsWhatHasToBeReplayed) {
  start_match();
  for (int move = 0; move < 70; ++move) count(1);
  store();
  EXPECT_EQ(store::load_rooms(*database.sql).at(0).entries.size(), 70 - 64);
}

TEST_F(Journal, AReplyIsHeldUntilItsOwnInputIsWritten) {
  start_match();
  count(1);
  const store::Work first = writes.begin_write();
  count(2);
  EXPECT_FALSE(writes.can_write());

  database.commit(first);
  const std::vector<journal::HeldReply> replies = writes.end_write(true);
  ASSERT_EQ(replies.size(), 1);
  EXPECT_EQ(replies[0].caller.from.member, 1);
  EXPECT_FALSE(writes.is_all_stored());
  EXPECT_EQ(store().at(0).caller.from.member, 2);
}

TEST_F(Journal, AFailedWriteUndoesItsInputsAndThoseBehindThem) {
  start_match();
  const Data before = state.save();
  count(1);
  writes.begin_write();
  count(2);
  EXPECT_EQ(writes.end_write(false).size(), 2);
  writes.restore(state);
  EXPECT_EQ(state.save(), before);

  count(2);
  store();
  EXPECT_EQ(recover().rooms.at(0).state.save(), state.save());
}

TEST_F(Journal, ANewcomerHearsNothingBeforeItsArrivalIsStored) {
  const NoticePtr notice = make_notice(Topic::event, Data());
  join(1);
  EXPECT_TRUE(writes.hold_for_newcomer(1, notice));
  EXPECT_FALSE(writes.hold_for_newcomer(2, notice));
  EXPECT_EQ(store().at(0).deliveries.at(0).notice, notice);
  EXPECT_FALSE(writes.hold_for_newcomer(1, notice));
}

TEST_F(Journal, AMatchsEndIsAnnouncedOnceAndTouchesNoServicesTable) {
  start_match();
  take(2, match::Leave{});
  EXPECT_TRUE(store().at(0).has_announcements);
  EXPECT_EQ(database.rows("parlor_matches"), 1);
  EXPECT_EQ(database.rows("parlor_stats") + database.rows("parlor_history") + database.rows("parlor_guests"), 0);

  const std::vector<journal::Announcement> taken = take_announcements();
  ASSERT_EQ(taken.size(), 1);
  const auto& [winner, quitter] = std::pair(std::get<journal::MatchEnded>(taken[0]).participants.at(0),
                                            std::get<journal::MatchEnded>(taken[0]).participants.at(1));
  EXPECT_TRUE(winner.player == "p1" && winner.side_won && !winner.quit);
  EXPECT_TRUE(quitter.player == "p2" && !quitter.side_won && quitter.quit);
  EXPECT_TRUE(take_announcements().empty());
}

TEST_F(Journal, APlayerWhoseSeatExpiredIsAnnouncedAsHavingMissedTheResult) {
  start_match();
  take(2, match::Leave{"seat_expired"});
  store();
  EXPECT_THAT(std::get<journal::ResultMissed>(take_announcements().at(1)).players, ElementsAre("p2"));
}

TEST_F(Journal, AFinishedMatchCanBeRunAgain) {
  start_match();
  count(1);
  const std::string match = state.data().match_id.value();
  take(2, match::Leave{});
  store();
  EXPECT_EQ(journal::verify_match(*database.sql, games, match), 2);
}

TEST_F(Journal, AClosedRoomLeavesNothing) {
  join(1);
  store();
  take(1, match::Leave{});
  store();
  EXPECT_EQ(database.rows("parlor_rooms") + database.rows("parlor_journal"), 0);
}

TEST_F(Journal, AGapInAJournalIsAFailureOfThatRoom) {
  start_match();
  for (int move = 0; move < 3; ++move) count(1);
  store();
  database.sql->run("DELETE FROM parlor_journal WHERE seq = 2");
  EXPECT_THAT(recover().failures, ElementsAre(testing::Pair("r", "entry 2 of its journal is missing")));
}

}  // namespace

}  // namespace parlor::test::journal_test
