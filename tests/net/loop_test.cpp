#include "net/loop.h"

#include <gtest/gtest.h>

#include <future>

#include "net/network.h"

namespace parlor::net {
namespace {

/// Runs on the caller's thread, as the loops of the simulation do.
class ManualLoop final : public Loop {
 public:
  using Loop::finish_iteration;
  using Loop::Loop;

  void run(Task task) {
    defer(std::move(task));
    finish_iteration();
  }

 private:
  void wake() override {}
  void wake_at(Millis /*time*/) override {}
};

/// Starts a network of two loops, and waits for a task on the first one.
void run_on_first_of_two(const std::function<void(Loop& first, Loop& second)>& task) {
  std::promise<void> done;
  Network network(2);
  network.start();
  network.loops()[0]->post([&] {
    task(*network.loops()[0], *network.loops()[1]);
    done.set_value();
  });
  done.get_future().wait();
}

class LoopDeathTest : public testing::Test {
 protected:
  LoopDeathTest() { GTEST_FLAG_SET(death_test_style, "threadsafe"); }
};

TEST(Loop, ItsObjectsMayBeUsedBeforeItStartsAndAfterItStops) {
  std::promise<void> fired;
  Network network(1);
  Loop& loop = *network.loops()[0];
  TaskTimer first([&] {
    loop.assert_in_loop_thread();
    fired.set_value();
  });
  TaskTimer never([] {});
  first.start(loop, 0);
  never.start(loop, 3'600'000);
  network.start();
  fired.get_future().wait();
  network.stop();
  EXPECT_TRUE(never.running());
  never.stop();
}

TEST(Loop, RunsItsTasksAndTimersWhileItBatchesReads) {
  Network network(1);
  Loop& loop = *network.loops()[0];
  std::promise<void> fired;
  TaskTimer timer([&] { fired.set_value(); });
  const auto take_controls = [&loop] {
    for (int control = 0; control < 100; ++control) loop.note_unhurried_input();
  };
  network.start();
  for (int round = 0; round < 100; ++round) {
    std::promise<void> ran;
    loop.post([&] {
      take_controls();
      ran.set_value();
    });
    ran.get_future().wait();
  }
  loop.post([&] {
    take_controls();
    timer.start(loop, 5);
  });
  fired.get_future().wait();
  network.stop();
  EXPECT_FALSE(timer.running());
}

TEST_F(LoopDeathTest, AnotherThreadMayNotUseAStartedLoop) {
  const auto from_outside = [](const std::function<void(Loop&, Timer&)>& use) {
    Network network(1);
    TaskTimer timer([] {});
    timer.start(*network.loops()[0], 3'600'000);
    network.start();
    use(*network.loops()[0], timer);
    network.stop();
  };
  const char* message = "loop_runs_on_another_thread";
  EXPECT_DEATH(from_outside([](Loop& loop, Timer&) { loop.defer([] {}); }), message);
  EXPECT_DEATH(from_outside([](Loop& loop, Timer& timer) { timer.start(loop, 1); }), message);
  EXPECT_DEATH(from_outside([](Loop&, Timer& timer) { timer.stop(); }), message);
  from_outside([](Loop& loop, Timer&) { loop.post([] {}); });
}

TEST_F(LoopDeathTest, ALoopMayNotUseAnother) {
  EXPECT_DEATH(run_on_first_of_two([](Loop&, Loop& second) { second.defer([] {}); }), "caller_is_in_another_loop");
  run_on_first_of_two([](Loop& first, Loop& second) { first.post_batched(second, [] {}); });
}

TEST_F(LoopDeathTest, LoopsThatShareAThreadAreToldApart) {
  ManualLoop first(0);
  ManualLoop second(1);
  first.run([&] { first.assert_in_loop_thread(); });
  second.assert_in_loop_thread();
  EXPECT_DEATH(first.run([&] { second.assert_in_loop_thread(); }), "caller_is_in_another_loop");
}

TEST_F(LoopDeathTest, AnIterationMayNotRunInsideAnother) {
  ManualLoop loop(0);
  EXPECT_DEATH(loop.run([&] { loop.finish_iteration(); }), "finishing_iteration");
}

}  // namespace
}  // namespace parlor::net
