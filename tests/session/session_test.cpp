#include <gmock/gmock.h>

#include "support/manual_sessions.h"

namespace parlor::test::session_test {
namespace {

using store::Lane;
using testing::ElementsAre;
using testing::IsEmpty;

/// Another node's request for a session.
struct Yield {
  static constexpr std::string_view name = "yield";
  using Answer = bool;
  MemberId session = 0;
};
PARLOR_FIELDS(Yield, session)

struct RecordingRequest final : session::SeatRequest {
  void send() override { calls.emplace_back("send"); }
  void on_link_dropped() override { calls.emplace_back("link dropped"); }
  void on_end() override { calls.emplace_back("end"); }

  std::vector<std::string> calls;
};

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

TEST_F(Session, AStepThatThrowsAfterTheCommitLeavesTheStoredOutcome) {
  ASSERT_TRUE(session->begin(1));
  session->transact(
      Lane::service, [](store::Sql&, const auto&) { return Outcome::of(7); },
      [](const Outcome&) { throw std::runtime_error("a route's mistake"); });
  run(Lane::service);
  EXPECT_EQ(peer.replies.at(0).data, encode(7));
  EXPECT_FALSE(session->busy());
}

TEST_F(Session, AReviewThatThrowsLeavesTheRoomsAnswer) {
  ASSERT_TRUE(session->begin(1));
  session->call_room("r", [](const journal::Caller&) {}, [](Outcome&) { throw std::runtime_error("a mistake"); });
  session->answer(Outcome::of(7));
  EXPECT_EQ(peer.replies.at(0).data, encode(7));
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

TEST_F(Session, ASecondNodeThatAsksForItDoesNotCutItsTransactionShort) {
  call_counter(1);
  std::vector<std::optional<bool>> answers;
  for (int asker = 0; asker < 2; ++asker) {
    node->messenger.ask(node->messenger.here(), Yield{session->id()},
                        [&](std::optional<bool> has_yielded) { answers.push_back(has_yielded); });
    run(Lane::journal);
  }
  EXPECT_THAT(answers, ElementsAre(false));
  run(Lane::service);
  run(Lane::journal);
  EXPECT_THAT(answers, ElementsAre(false, true));
}

TEST_F(Session, OneWhoseNodeHasDiedIsKeptAsLongAsARoomMayHoldItsSeat) {
  constexpr std::int64_t dead_node = 7;
  constexpr Millis unaware_ms = 60'000;
  session->save();
  run(Lane::journal);
  store::add_session_epoch(*database.sql, static_cast<std::int64_t>(session->id()), dead_node);
  const auto sweep_at = [&](Millis time) { node->sessions.delete_orphans(*database.sql, time); };
  const Millis longest_hold = room::host_hold_factor * ManualSessions::linger_ms;
  sweep_at(0);
  sweep_at(longest_hold + unaware_ms);
  EXPECT_EQ(database.rows("parlor_sessions"), 1);
  sweep_at(longest_hold + unaware_ms + 1);
  EXPECT_EQ(database.rows("parlor_sessions"), 0);
}

TEST_F(Session, ItOutlivesItsSeatRequest) {
  const auto request = std::make_shared<RecordingRequest>();
  session->begin_seat_request(request);
  session->detach();
  node->loop.run(2 * ManualSessions::linger_ms);
  ASSERT_EQ(node->sessions.all().size(), 1);
  session->end_seat_request();
  node->loop.run();
  EXPECT_THAT(node->sessions.all(), IsEmpty());
  EXPECT_THAT(request->calls, ElementsAre("send", "link dropped", "end"));
}

TEST_F(Session, ARoomsViewEndsItsSeatRequest) {
  const auto request = std::make_shared<RecordingRequest>();
  session->begin_seat_request(request);
  EXPECT_FALSE(session->is_final());
  session->notify(view_notice("r", Data()));
  EXPECT_TRUE(session->is_final());
  EXPECT_THAT(request->calls, ElementsAre("send", "end"));
}

}  // namespace

}  // namespace parlor::test::session_test
