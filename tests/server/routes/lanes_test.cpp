// What waits for what. The handlers here stand still until a test lets them go, so nothing depends on time.
#include <condition_variable>
#include <mutex>

#include "cli/tools.h"
#include "store/sqlite/backup.h"
#include "support/scratch_folder.h"
#include "support/server_fixture.h"

namespace parlor::test::lanes_test {
namespace {

struct Row {
  static constexpr std::string_view name = "row";
  std::int64_t total = 0;
};
PARLOR_FIELDS(Row, total)

class Lanes : public EachEngine {
 protected:
  Lanes() {
    routes.add_table("CREATE TABLE counters (name VARCHAR(32) PRIMARY KEY, total BIGINT)");
    routes.add("slow.read", [this](Context& context, const NoArgs&) {
      context.select<Row>("SELECT total FROM counters");
      stand_still();
    });
    routes.add("slow.write", [this](Context& context, const NoArgs&) {
      context.store("calls", context.load<int>("calls").value_or(0) + 1);
      context.execute("INSERT INTO counters VALUES (?, 1)", context.sender().player);
      stand_still();
    });
    routes.add("slow.tell", [this](Context& context, const NoArgs&) {
      const Row seen{context.load<int>("count", Context::everyone).value_or(0)};
      stand_still();
      context.push_all(seen);
    });
    routes.add("quick.count", [](Context& context, const NoArgs&) {
      context.store("count", 1, Context::everyone);
      context.push_all(Row{1});
    });
  }

  ~Lanes() override {
    let_go();
    stop();
  }

  /// Returns once the handler of this call has come to stand still.
  Client& begin(std::string_view route) {
    Client& caller = guest();
    std::unique_lock lock(mutex_);
    const int before = standing_;
    caller.send_call(route);
    EXPECT_TRUE(changed_.wait_for(lock, std::chrono::seconds(60), [&] { return standing_ > before; }));
    return caller;
  }

  void let_go() {
    const std::scoped_lock lock(mutex_);
    may_go_ = true;
    changed_.notify_all();
  }

  static bool succeeded(Client& caller) { return caller.reply_to(caller.last_call).at(3).is_null(); }

  static void play_to_blacks_win(Client& black, Client& white) {
    for (int x = 0; x < 5; ++x) {
      black.call("room.act", place(x, 0));
      if (x < 4) white.call("room.act", place(x, 1));
    }
    white.await("/phase", R"("over")");
  }

 private:
  void stand_still() {
    std::unique_lock lock(mutex_);
    ++standing_;
    changed_.notify_all();
    changed_.wait(lock, [this] { return may_go_; });
  }

  std::mutex mutex_;
  std::condition_variable changed_;
  int standing_ = 0;
  bool may_go_ = false;
};
PARLOR_ON_EACH_ENGINE(Lanes);

TEST_P(Lanes, AWholeMatchIsPlayedWhileAHandlerThatHasWrittenStandsStill) {
  Client& writer = begin("slow.write");
  auto [black, white] = start_match("gomoku");
  play_to_blacks_win(black, white);

  // The player's own read waits for the result, if it has to.
  black.send_call("player.profile");
  let_go();
  EXPECT_EQ(black.reply_to(black.last_call).at_pointer("/4/games/0/won"), 1);
  EXPECT_TRUE(succeeded(writer));
}

TEST_P(Lanes, ServicesAndOtherHandlersGoOnWhileAHandlerThatReadsStandsStill) {
  routes.add("quick.write", [](Context& context, const NoArgs&) { context.store("done", true); });
  Client& reader = begin("slow.read");
  Client& other = guest();
  other.call("auth.register", R"({"name":"Ada","password":"long enough"})");
  other.call("save.put", R"({"slot":"a","data":1})");
  other.call("quick.write");
  let_go();
  EXPECT_TRUE(succeeded(reader));
}

TEST_P(Lanes, OnADatabaseServerUnrelatedPlayersWriteSideBySide) {
  if (GetParam() == Engine::sqlite) GTEST_SKIP() << "SQLite has one writer";
  const std::array writers{&begin("slow.write"), &begin("slow.write"), &begin("slow.write")};
  guest().call("auth.register", R"({"name":"Ada","password":"long enough"})");
  Client& returning = connect();
  returning.hello();
  returning.call("auth.login", R"({"name":"Ada","password":"long enough"})");
  let_go();
  for (Client* writer : writers) EXPECT_TRUE(succeeded(*writer));
  EXPECT_EQ(database.connect()->number("SELECT COUNT(*) FROM counters"), 3);
}

TEST_P(Lanes, HandlersThatReadAndThenWriteTheSameThingActAsIfOneAtATime) {
  routes.add("count.record", [](Context& context, const NoArgs&) {
    const Row next{context.load<std::int64_t>("total", Context::everyone).value_or(0) + 1};
    context.store("total", next.total, Context::everyone);
    return next;
  });
  routes.add("count.row", [](Context& context, const NoArgs&) {
    const Row next{context.select<Row>("SELECT COUNT(*) AS total FROM counters").at(0).total + 1};
    context.execute("INSERT INTO counters VALUES (?, 0)", std::to_string(next.total));
    return next;
  });
  constexpr int rounds = 4;
  std::vector<Client*> callers(12);
  for (Client*& caller : callers) caller = &guest();

  for (const char* route : {"count.record", "count.row"}) {
    std::set<std::int64_t> answers;
    for (int round = 0; round < rounds; ++round) {
      for (Client* caller : callers) caller->send_call(route);
      for (Client* caller : callers)
        answers.insert(caller->reply_to(caller->last_call).at_pointer("/4/total").as_int64());
    }
    EXPECT_EQ(answers.size(), rounds * callers.size()) << route;
    EXPECT_EQ(*answers.rbegin(), rounds * callers.size()) << route;
  }
}

TEST_P(Lanes, OfManyWhoRegisterOneNameAtOnceOneGetsIt) {
  std::vector<Client*> rivals(8);
  for (Client*& rival : rivals) rival = &guest();
  for (std::size_t index = 0; index < rivals.size(); ++index)
    rivals[index]->send_call("auth.register",
                             fmt::format(R"({{"name":"{}","password":"long enough"}})", index % 2 ? "Ada" : "ADA"));
  std::multiset<std::string> outcomes;
  for (Client* rival : rivals) {
    const Json error = rival->reply_to(rival->last_call).at(3);
    outcomes.insert(error.is_null() ? "" : text_of(error.at("code")));
  }
  EXPECT_EQ(outcomes.count(""), 1);
  EXPECT_EQ(outcomes.count("name_taken"), rivals.size() - 1);
}

TEST_P(Lanes, MovesMadeBesideAHandlerAreInABackupAndOutliveAKill) {
  if (GetParam() != Engine::sqlite) GTEST_SKIP() << "only SQLite has an overflow log";
  auto [black, white] = start_match("gomoku");
  begin("slow.write");
  black.call("room.act", place(7, 7));

  // Nothing is writing now, so a copy of the files is what a kill would leave.
  const ScratchFolder killed;
  const ScratchFolder backup;
  std::filesystem::copy(settings.database.data, killed.path);
  ASSERT_TRUE(std::filesystem::exists(settings.database.overflow_file()));
  store::copy_sqlite(*store::connect(settings.database, store::Access::read), settings.database,
                     backup.path / "parlor.db");
  let_go();

  for (const ScratchFolder* copy : {&killed, &backup}) {
    stop();
    settings.database.data = copy->path;
    Client& back = connect();
    back.resume(white, false);
    EXPECT_EQ(back.refusal("room.act", place(7, 7)), "occupied");
    EXPECT_EQ(store::connect(settings.database, store::Access::read)->number("SELECT COUNT(*) FROM counters"), 0);
  }
  stop();
}

TEST_P(Lanes, AMatchThatEndedBesideAHandlerCanBeReplayedAfterAKill) {
  if (GetParam() != Engine::sqlite) GTEST_SKIP() << "only SQLite has an overflow log";
  auto [black, white] = start_match("gomoku");
  begin("slow.write");
  black.call("room.act", R"({"do":"resign"})");
  const ScratchFolder killed;
  std::filesystem::copy(settings.database.data, killed.path);
  let_go();

  const store::Location location{killed.path};
  const std::string match = text_of(black.view().at("match_id"));
  ASSERT_EQ(store::connect(location, store::Access::read)->number("SELECT COUNT(*) FROM parlor_matches"), 0);
  EXPECT_NO_THROW(cli::check_replay(location, games, match));
  for (const auto& entry : std::filesystem::directory_iterator(killed.path)) EXPECT_FALSE(entry.is_directory());
}

TEST_P(Lanes, WhatASlowHandlerHasReadIsNotPushedAfterSomethingNewer) {
  Client& listener = guest();
  Client& reader = begin("slow.tell");
  guest().call("quick.count");
  let_go();
  EXPECT_TRUE(succeeded(reader));
  EXPECT_EQ(listener.push("message").at_pointer("/data/total"), 1);
  EXPECT_EQ(listener.push("message").at_pointer("/data/total"), 1);
}

}  // namespace

}  // namespace parlor::test::lanes_test
