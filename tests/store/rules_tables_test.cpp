#include <gmock/gmock.h>

#include "host/service_list.h"
#include "store/schema.h"
#include "store/tables/matches.h"
#include "store/tables/rooms.h"
#include "store/tables/rules.h"
#include "support/scratch_database.h"

namespace parlor::test {
namespace {

using testing::ElementsAre;
using testing::UnorderedElementsAre;

class Editions : public testing::TestWithParam<Engine> {
 protected:
  void SetUp() override {
    if (GetParam() == Engine::mysql && !ScratchDatabase::has_mysql()) GTEST_SKIP();
    sql = database.emplace(GetParam()).connect();
    host::schema().migrate(*sql);
  }

  void finish_match(std::int64_t journal, const std::string& first_input) {
    store::append(*sql, {journal, 0, first_input});
    store::put_match(*sql, {journal, std::to_string(journal), "game", 1, 0, "", ""});
  }

  std::optional<ScratchDatabase> database;
  std::unique_ptr<store::Sql> sql;
};
INSTANTIATE_TEST_SUITE_P(, Editions, testing::Values(Engine::sqlite, Engine::mysql));

TEST_P(Editions, OneThatIsRenewedDuringASearchIsNotDeleted) {
  for (const char* edition : {"old", "renewed"}) store::put_rules_files(*sql, edition, "files", 10);
  store::put_rules_files(*sql, "new", "files", 30);
  const std::vector<std::string> lapsed = store::expired_rules_hashes(*sql, 20);
  EXPECT_THAT(lapsed, UnorderedElementsAre("old", "renewed"));
  EXPECT_TRUE(store::renew_rules_files(*sql, "renewed", 30));
  for (const std::string& edition : lapsed) store::delete_expired_rules_files(*sql, edition, 20);
  EXPECT_EQ(store::find_rules_files(*sql, "renewed"), "files");
  EXPECT_EQ(store::find_rules_files(*sql, "old"), std::nullopt);
  EXPECT_FALSE(store::renew_rules_files(*sql, "old", 30));
}

TEST_P(Editions, ASearchMissesNoRoomOrMatchThatMovesBetweenItsSteps) {
  store::Transaction transaction(*sql, store::Access::write);
  finish_match(1, "<finished>");
  for (std::int64_t number = 1000; number < 1450; ++number) {
    store::put_snapshot(*sql, {.room = std::to_string(number), .journal = -number, .sealed_state = "another"});
    finish_match(number, "another");
  }
  for (const std::string room : {"running", "ending", "broken"})
    store::put_snapshot(*sql, {.room = room, .sealed_state = "<" + room + ">"});
  sql->flush();

  store::RulesSearch search({"running", "ending", "broken", "finished", "unused"});
  search.step(*sql);
  store::set_aside(*sql, "broken", "a reason");
  store::delete_room(*sql, "ending");
  finish_match(2, "<ending>");
  while (!search.done()) search.step(*sql);
  EXPECT_THAT(search.unused(), ElementsAre("unused"));
  EXPECT_THAT(search.used(), UnorderedElementsAre("running", "ending", "broken", "finished"));
}

}  // namespace
}  // namespace parlor::test
