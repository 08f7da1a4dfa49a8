#pragma once

#include <atomic>
#include <bit>
#include <functional>
#include <map>
#include <mutex>
#include <optional>
#include <vector>

#include "net/cost.h"
#include "parlor/game.h"

namespace parlor::net {

class Timer;

/// A loop orders the work of one thread. Objects that belong to a loop are used only from that loop, so they need no
/// locks.
///
/// An iteration first handles the sockets that are ready. Then finish_iteration() runs the posted tasks, the due
/// timers, the deferred tasks and last the writes. A real or simulated subclass does the waiting.
class Loop {
 public:
  using Task = std::function<void()>;

  explicit Loop(std::size_t index) : index_(index) {}
  virtual ~Loop() = default;

  std::size_t index() const { return index_; }
  /// Ends the process unless the caller may use this loop's objects. While the loop is started, only its own code may
  /// use them. Before and after that, so may any code that is not part of another loop.
  void assert_in_loop_thread() const {
    if (!is_current()) assert_unowned();
  }
  /// Whoever gives the loop a thread sets this before the thread starts, and clears it after the thread has ended.
  void set_started(bool started) { started_ = started; }

  /// Returns the steady time at which the current event began.
  Millis now() const { return now_; }
  virtual Millis unix_time() const;
  /// Reads the steady clock at each call.
  virtual Nanos precise_now() const;
  /// Returns the CPU time of the calling thread.
  virtual Nanos thread_cpu_time() const;

  /// Runs a task later in this iteration, outside the current call stack.
  void defer(Task task);
  /// Runs a task when this iteration has nothing else to do.
  void at_iteration_end(Task task);
  /// Runs a task on `target`. All tasks that one iteration sends to one loop are posted together, in order.
  void post_batched(Loop& target, Task task);
  /// Runs a task in a later iteration, or later in this one. Other threads may call only this function and the clocks.
  void post(Task task);

  /// Call it for a message that only waits for a later tick. Waking for each costs more than handling it, so a loop
  /// that gets many reads its sockets once a millisecond.
  virtual void note_unhurried_input() {}

 protected:
  /// While a scope exists, the code on this thread is part of the loop. This lets simulated loops share one thread.
  class Scope {
   public:
    explicit Scope(const Loop& loop);
    ~Scope() { current_ = outer_; }
    Scope(const Scope&) = delete;
    Scope& operator=(const Scope&) = delete;

   private:
    const Loop* outer_;
  };

  bool is_current() const { return current_ == this; }
  void set_now(Millis now) { now_ = now; }
  /// Sets now() from the steady clock of the system.
  void read_clock();
  void finish_iteration();
  /// Destroys the tasks that have not run, and what they own. Call it while the subclass still exists.
  void discard_tasks();

  /// Requests a call of finish_iteration(). Any thread may call this.
  virtual void wake() = 0;
  /// Requests a call of finish_iteration() at the given time. It replaces the previous such request.
  virtual void wake_at(Millis time) = 0;

 private:
  friend class Timer;
  friend class Stopwatch;
  using Timers = std::multimap<Millis, Timer*>;

  void assert_unowned() const;
  void request_iteration();
  void post_all(std::vector<Task>& tasks);
  void run_posted();
  void run_due_timers();
  void run_all(std::vector<Task>& tasks);

  static inline thread_local const Loop* current_ = nullptr;

  std::size_t index_;
  std::atomic<bool> started_ = false;
  Millis now_ = 0;
  bool iteration_requested_ = false;
  bool finishing_iteration_ = false;
  std::vector<Task> deferred_;
  std::vector<Task> at_end_;
  std::vector<Task> running_;
  Timers timers_;
  std::optional<Millis> wake_time_;

  // The loop's stopwatches share these.
  Nanos measured_ = 0;
  Nanos cpu_sample_ = 0;
  Nanos cpu_sampled_at_ = 0;

  struct Batch {
    Loop* target = nullptr;
    std::vector<Task> tasks;
  };
  std::vector<Batch> outgoing_;  // It is indexed by the target's index.

  std::mutex posted_mutex_;
  std::vector<Task> posted_;
  std::atomic<bool> has_posted_ = false;
};

/// A timer fires once for each start, and never after it is destroyed. The callback may destroy the timer.
class Timer {
 public:
  /// The callback must capture exactly one pointer. Each link, session and room has a timer, so its size matters.
  template <class Callback>
  explicit Timer(Callback callback)
      : capture_(std::bit_cast<void*>(callback)), call_([](void* capture) { std::bit_cast<Callback>(capture)(); }) {}
  ~Timer() { stop(); }
  Timer(const Timer&) = delete;
  Timer& operator=(const Timer&) = delete;

  void start(Loop& loop, Millis delay);
  void stop();
  bool running() const { return loop_ != nullptr; }

 private:
  friend class Loop;

  void* capture_;
  void (*call_)(void*);
  Loop* loop_ = nullptr;
  Loop::Timers::iterator entry_;
};

/// This is a timer whose callback may capture more than one pointer.
class TaskTimer : public Timer {
 public:
  // It runs a copy of the task, because the task may destroy the timer.
  explicit TaskTimer(Loop::Task task) : Timer([this] { Loop::Task{task_}(); }), task_(std::move(task)) {}

 private:
  Loop::Task task_;
};

}  // namespace parlor::net
