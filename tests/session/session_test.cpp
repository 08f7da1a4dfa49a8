#include <gmock/gmock.h>

#include "support/manual_sessions.h"

namespace parlor::test::session_test {
namespace {

using store::Lane;
using testing::ElementsAre;
using testing::IsEmpty;

class Session : public testing::Test {
 protected:
  Session() {
    session->attach(peer, std::nullopt);
    session->set_identity({{{"p", "Ada", true}}});
  }

  void run(Lane lane) {
    node->loop.run();
    database.run(lane);
    node->loop.run();
  }

  /// Begins a call that counts how often it takes effect, and answers with that count.
  void call_counter(session::CallId id) {
    if (!session->begin(id)) return;
    session->transact(Lane::service, [this](store::Sql&, const auto&) { return Outcome::of(++effects); });
  }

  /// Replaces the server with a new one on the same database, as after a crash.
  void crash() {
    const session::TokenHash token = session->token();
    node.emplace(database);
    for (const store::StoredSession& stored : store::load_sessions_without_epoch(*database.sql))
      node->sessions.adopt(stored, {});
    session = node->sessions.find(token);
    peer = {};
  }

  static NoticePtr notice(Topic topic) { return make_notice(topic, Data()); }

  ManualDatabase database;
  RecordingPeer peer;
  std::optional<ManualSessions> node{std::in_place, database};
  session::Session* session = &node->sessions.open(session::resumable_policy).value().session;
  int effects = 0;
};

TEST_F(Session, ACallIsAnsweredOnlyOnceItIsStored) {
  call_counter(1);
  node->loop.run();
  EXPECT_THAT(peer.replies, IsEmpty());
  run(Lane::service);
  EXPECT_EQ(peer.replies.at(0).data, encode(1));
}

TEST_F(Session, ALaterStepThatThrowsRefusesOnlyItsCall) {
  ASSERT_TRUE(session->begin(1));
  session->continue_call([] { throw std::runtime_error("a route's mistake"); });
  EXPECT_TRUE(peer.replies.at(0).refused);
  call_counter(2);
  run(Lane::service);
  EXPECT_EQ(peer.replies.at(1).data, encode(1));
}

TEST_F(Session, AResentCallGetsItsFirstOutcome) {
  call_counter(1);
  run(Lane::service);
  call_counter(1);
  EXPECT_EQ(peer.replies.at(1).data, encode(1));
  EXPECT_EQ(database.waiting_in(Lane::service), 0);
}

TEST_F(Session, SoDoesOneThatIsResentAfterACrash) {
  call_counter(1);
  run(Lane::service);
  crash();
  ASSERT_NE(session, nullptr);
  session->attach(peer, 0);
  call_counter(1);
  EXPECT_EQ(peer.replies.at(0).data, encode(1));
  EXPECT_EQ(session->identity().value().who.name, "Ada");
}

TEST_F(Session, AnAcknowledgedOutcomeIsForgottenAndNotRunAgain) {
  call_counter(1);
  run(Lane::service);
  session->acknowledge(peer.seqs.back());
  call_counter(1);
  EXPECT_EQ(peer.last_refusal(), "forgotten");
  EXPECT_EQ(effects, 1);
}

TEST_F(Session, AFailedCommitRefusesTheCall) {
  call_counter(1);
  database.fail(Lane::service);
  node->loop.run();
  EXPECT_EQ(peer.last_refusal(), "unavailable");
  EXPECT_FALSE(session->busy());
}

TEST_F(Session, ATransactionWaitsForAnEarlierSaveThatWouldOverwriteIt) {
  session->save();
  call_counter(1);
  node->loop.run();
  EXPECT_EQ(database.waiting_in(Lane::service), 0);
  run(Lane::journal);
  EXPECT_EQ(database.waiting_in(Lane::service), 1);
}

TEST_F(Session, ACallThatThrowsIsNotLeftUnfinished) {
  EXPECT_THROW(session->run_call(1, [] { throw std::logic_error("a fault of ours"); }), std::logic_error);
  EXPECT_EQ(peer.last_refusal(), "unavailable");
  EXPECT_FALSE(session->busy());
}

TEST_F(Session, ANewLinkGetsWhatTheOldOneMissedAndNothingElse) {
  session->notify(notice(Topic::event));
  session->detach();
  session->notify(notice(Topic::chat));
  session->notify(notice(Topic::message));
  RecordingPeer next;
  session->attach(next, 1);
  EXPECT_THAT(next.topics, ElementsAre(Topic::message));
  EXPECT_THAT(next.seqs, ElementsAre(2));
}

TEST_F(Session, ASecondLinkDismissesTheFirst) {
  RecordingPeer next;
  session->attach(next, 0);
  EXPECT_EQ(peer.dismissal, "replaced");
}

TEST_F(Session, AfterOnePatchIsSkippedAllAreUntilAWholeView) {
  session->notify(view_notice("r", Data()));
  peer.is_congested = true;
  session->notify(notice(Topic::patch));
  peer.is_congested = false;
  session->notify(notice(Topic::patch));
  session->notify(view_notice("r", Data()));
  session->notify(notice(Topic::patch));
  EXPECT_THAT(peer.topics, ElementsAre(Topic::view, Topic::view, Topic::patch));
}

TEST_F(Session, ItIsInARoomFromThatRoomsViewToThatRoomsGoodbye) {
  session->notify(view_notice("r", Data()));
  session->notify(left_notice("an earlier room", "gone"));
  EXPECT_EQ(session->room(), "r");
  session->notify(left_notice("r", "left"));
  EXPECT_EQ(session->room(), std::nullopt);
  EXPECT_THAT(peer.topics, ElementsAre(Topic::view, Topic::left));
}

TEST_F(Session, ItOutlivesItsLinkForAWhileAndIsThenDeleted) {
  session->save();
  run(Lane::journal);
  session->detach();
  node->loop.run(ManualSessions::linger_ms - 1);
  EXPECT_EQ(node->sessions.all().size(), 1);
  node->loop.run(1);
  EXPECT_THAT(node->sessions.all(), IsEmpty());
  run(Lane::journal);
  EXPECT_EQ(database.rows("parlor_sessions"), 0);
}

TEST_F(Session, ItIsHandedOverOnlyOnceItsTransactionHasEnded) {
  call_counter(1);
  bool has_yielded = false;
  session->yield([&] { has_yielded = true; });
  node->loop.run();
  EXPECT_FALSE(has_yielded);
  run(Lane::service);
  EXPECT_TRUE(has_yielded);
  run(Lane::journal);
  EXPECT_EQ(database.rows("parlor_sessions"), 1);
}

TEST_F(Session, ATicketIsWithdrawnWhenItsLinkDrops) {
  std::vector<std::string> reasons;
  session->hold_ticket([] {}, [&](const std::string& reason) { reasons.push_back(reason); });
  EXPECT_EQ(session->check_not_in_room_or_queue().value().code, "already_queued");
  session->detach();
  EXPECT_THAT(reasons, ElementsAre("dropped"));
  session->notify(unqueued_notice("dropped"));
  EXPECT_FALSE(session->has_ticket());
}

}  // namespace

}  // namespace parlor::test::session_test
