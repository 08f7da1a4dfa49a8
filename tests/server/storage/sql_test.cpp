#include <gmock/gmock.h>

#include "base/failure.h"
#include "host/service_list.h"
#include "services/characters/character_table.h"
#include "store/committer.h"
#include "store/errors.h"
#include "store/schema.h"
#include "support/server_fixture.h"

namespace parlor::test::sql_test {
namespace {

using Connection = EachEngine;
PARLOR_ON_EACH_ENGINE(Connection);

TEST_P(Connection, AQueryChangesNoRowsWhateverCameBefore) {
  const auto sql = database.connect();
  sql->run("CREATE TABLE t (n INT)");
  EXPECT_EQ(sql->run("INSERT INTO t VALUES (1), (2)"), 2);
  EXPECT_EQ(sql->run("SELECT n FROM t"), 0);
}

TEST_P(Connection, AnEmptyStatementIsCalledThat) {
  EXPECT_THAT(failure_of([this] { database.connect()->run(""); }), testing::Optional(testing::HasSubstr("empty")));
}

constexpr std::string_view make_pairs = "CREATE TABLE pairs (n INT PRIMARY KEY CHECK (n >= 0), word MEDIUMTEXT)";
const store::Table pairs{"pairs", {"n"}, {"word"}};

TEST_P(Connection, RowsThatArePutActAsIfEachHadBeenRun) {
  const auto sql = database.connect();
  sql->run(make_pairs);
  std::map<std::int64_t, std::string> expected;
  store::Transaction transaction(*sql, store::Access::write);
  for (std::int64_t step = 0; step < 500; ++step) {
    std::string word = std::to_string(step) + std::string(step % 97 == 1 ? 200'000 : 0, 'x');
    sql->upsert(pairs, {step % 43, word});

    expected[step % 43] = std::move(word);
    if (step % 150 != 149) continue;
    EXPECT_EQ(sql->run("DELETE FROM pairs WHERE n = ?", {step % 43}), 1);
    expected.erase(step % 43);
  }
  transaction.commit();

  std::map<std::int64_t, std::string> stored;
  database.connect()->each("SELECT n, word FROM pairs", {},
                           [&](const store::Row& row) { stored[row.integer(0)] = row.text(1); });
  EXPECT_TRUE(stored == expected);
}

TEST_P(Connection, UndoingTakesBackOnlyTheRowsPutSince) {
  const auto sql = database.connect();
  sql->run(make_pairs);
  const auto put = [&](std::int64_t n) { sql->upsert(pairs, {n, std::string_view("word")}); };
  {
    const store::Transaction abandoned(*sql, store::Access::write);
    put(1);
  }
  store::Transaction transaction(*sql, store::Access::write);
  put(10);
  sql->savepoint(store::Savepoint::set);
  put(100);
  sql->savepoint(store::Savepoint::undo);
  sql->savepoint(store::Savepoint::release);
  transaction.commit();
  put(1000);
  EXPECT_EQ(database.connect()->number("SELECT SUM(n) FROM pairs"), 1010);
}

TEST_P(Connection, RowsShareStatementsWhereEachIsARoundTrip) {
  const auto sql = database.connect();
  sql->run(make_pairs);
  store::Transaction transaction(*sql, store::Access::write);
  for (std::int64_t n = 0; n < 100; ++n) sql->upsert(pairs, {n, std::string_view("word")});
  EXPECT_EQ(sql->number("SELECT COUNT(*) FROM pairs"), 100);
  if (GetParam() != Engine::mysql) return;
  const auto statements =
      sql->number("SELECT variable_value FROM information_schema.session_status WHERE variable_name = 'COM_INSERT'");
  EXPECT_EQ(statements, 3);  // of 64, 32 and 4 rows
}

TEST_P(Connection, ARowThatIsRefusedIsBlamedOnItsOwnJob) {
  const auto sql = database.connect();
  host::schema().migrate(*sql);
  sql->run(make_pairs);
  std::vector<std::int64_t> blamed;
  const auto job = [&blamed](std::int64_t n) {
    const auto work = [&blamed, n](store::Sql& batch) {
      if (std::ranges::count(blamed, n) > 0) return;
      try {
        batch.run("SELECT n FROM pairs");  // sends the row of the job before
        batch.upsert(pairs, {n, std::string_view("word")});
      } catch (const store::StartOver&) {
        throw;
      } catch (const store::SqlError& error) {
        blamed.push_back(n);
        throw store::StartOver(error.what());
      }
    };
    return work;
  };
  store::WriteHealth health;
  store::Committer committer(*sql, store::begin_lone_generation(*sql).journal_fence(), health);
  const auto commit = [&](const std::vector<std::int64_t>& numbers) {
    return committer.commit([&](store::Sql& batch) {
      for (const std::int64_t n : numbers) job(n)(batch);
    });
  };
  EXPECT_EQ(commit({1, -1, 2}), store::CommitResult::committed);
  EXPECT_EQ(commit({4, -2}), store::CommitResult::committed);

  EXPECT_THAT(blamed, testing::ElementsAre(-1, -2));
  EXPECT_EQ(sql->number("SELECT SUM(n) FROM pairs"), 7);
}

TEST_P(Connection, ACharacterThatNoRoomCouldTakeIsNotStored) {
  const auto sql = database.connect();
  host::schema().migrate(*sql);
  const auto create = [&](std::size_t bytes) {
    return json_of(Outcome::of(services::characters::create_character(*sql, {"p", "world", "Ada"},
                                                                      encode(std::string(bytes, 'x')), 0))
                       .data.node());
  };
  EXPECT_EQ(create(9000).at("code"), "too_large");
  EXPECT_EQ(create(8000).at("name"), "Ada");
}

TEST_P(Connection, AfterAConflictItIsKeptAndRunsNothingMoreOfThatTransaction) {
  if (GetParam() == Engine::sqlite) GTEST_SKIP() << "SQLite's writers take turns";
  const auto holder = database.connect();
  const auto sql = database.connect();
  sql->run(make_pairs);
  const auto id = sql->number("SELECT CONNECTION_ID()");
  store::Transaction holding(*holder, store::Access::write);
  holder->run("INSERT INTO pairs VALUES (1, 'held')");
  {
    const store::Transaction transaction(*sql, store::Access::serializable);
    sql->savepoint(store::Savepoint::set);
    sql->run("INSERT INTO pairs VALUES (2, 'before')");
    EXPECT_THROW(sql->run("INSERT INTO pairs VALUES (1, 'in the way')"), store::Conflict);
    EXPECT_THROW(sql->run("INSERT INTO pairs VALUES (3, 'after')"), store::Conflict);
    EXPECT_THROW(sql->commit(), store::Conflict);
  }
  holding.commit();
  EXPECT_EQ(sql->number("SELECT CONNECTION_ID()"), id);
  EXPECT_THAT(sql->texts("SELECT word FROM pairs"), testing::ElementsAre("held"));
}

TEST_P(Connection, AnIdleServerKeepsItsClaimOnTheDatabase) {
  if (GetParam() == Engine::sqlite) GTEST_SKIP() << "SQLite's claim is a file lock";
  ports();
  const auto sql = database.connect();
  const auto claimant = [&] { return sql->number("SELECT IS_USED_LOCK(CONCAT('parlor:', MD5(DATABASE())))").value(); };
  // The database does the same to a connection that has been silent for too long.
  const std::int64_t first = claimant();
  sql->run(fmt::format("KILL {}", first));
  eventually([&] {
    const std::int64_t current = claimant();
    return current != 0 && current != first;
  });
  EXPECT_FALSE(sql->claim());
}

}  // namespace
}  // namespace parlor::test::sql_test
