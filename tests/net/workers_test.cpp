#include "net/workers.h"

#include <gtest/gtest.h>

#include <future>

namespace parlor::net {
namespace {

TEST(Workers, AClientDoesNotWaitBehindAllThatAnotherHasQueued) {
  std::promise<void> gate;
  std::promise<int> heavy_tasks_before;
  int heavy_tasks = 0;
  WorkerThreads workers(1, 1000);
  std::future<int> result = heavy_tasks_before.get_future();
  workers.submit(1, [opened = gate.get_future().share()] { opened.wait(); });
  for (int task = 0; task < 100; ++task) workers.submit(1, [&] { ++heavy_tasks; });
  workers.submit(2, [&] { heavy_tasks_before.set_value(heavy_tasks); });
  gate.set_value();
  EXPECT_EQ(result.get(), 0);
}

}  // namespace
}  // namespace parlor::net
