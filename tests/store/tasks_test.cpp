#include "store/tables/tasks.h"

#include <gtest/gtest.h>

#include <algorithm>

#include "support/manual_database.h"

namespace parlor::test::tasks_test {
namespace {

using store::TaskKind;

TEST(Tasks, TheBacklogOfOneOriginDoesNotHideAnothers) {
  ManualDatabase database;
  database.commit([](store::Sql& sql) {
    for (std::int64_t id = 1; id <= 1500; ++id) store::add_task(sql, {{id, TaskKind::request, "https://hung.example"}});
    store::Task later{{2000, TaskKind::request, "https://other.example"}};
    later.created_at = 1;
    store::add_task(sql, later);
  });
  const store::DueTasks due = store::find_due_tasks(*database.sql, 10'000);
  EXPECT_EQ(due.tasks.size(), 1001);
  EXPECT_EQ(std::ranges::count(due.tasks, 2000, &store::TaskRef::id), 1);
}

TEST(Tasks, TheWaitDoublesUpToItsLimit) {
  EXPECT_EQ(store::retry_wait(1, 60'000), 2000);
  EXPECT_EQ(store::retry_wait(3, 60'000), 8000);
  EXPECT_EQ(store::retry_wait(1000, 60'000), 60'000);
}

}  // namespace
}  // namespace parlor::test::tasks_test
