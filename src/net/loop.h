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

/// The order of work on one thread. What belongs to a loop is touched only from that loop, so it needs no locks.
///
/// A turn handles the sockets that are ready, then finish_iteration() runs mail, due timers, deferred tasks and last
/// the writes. Waiting and the clock come from a subclass, real or simulated.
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

  Millis now() const { return now_; }  // steady, and read once for each event
  virtual Millis unix_time() const;
  /// Steady, and read anew for each call.
  virtual Nanos precise_now() const;
  /// Of whichever thread calls it.
  virtual Nanos thread_cpu_time() const;

  /// Runs a task later in this turn, outside the current call stack.
  void defer(Task task);
  /// Runs a task once this turn has nothing else to do.
  void at_iteration_end(Task task);
  /// Runs a task on `target`. All that a turn hands to one loop crosses together, in order.
  void hand_to(Loop& target, Task task);
  /// Other threads may call only this and the clocks.
  void post(Task task);

 protected:
  /// While it exists, the code on this thread is part of the loop. Several simulated loops can so share one thread.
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
  /// Destroys unrun tasks, and what they own, while the subclass still exists.
  void discard_tasks();

  /// Asks, from any thread, for a call of finish_iteration().
  virtual void wake() = 0;
  /// Asks for one at a time, in place of the last such request.
  virtual void wake_at(Millis time) = 0;

 private:
  friend class Timer;
  friend class Stopwatch;
  using Timers = std::multimap<Millis, Timer*>;

  void assert_unowned() const;
  void request_iteration();
  void receive(std::vector<Task>& tasks);
  void run_mail();
  void run_due_timers();
  void run_all(std::vector<Task>& tasks);

  static inline thread_local const Loop* current_ = nullptr;

  std::size_t index_;
  std::atomic<bool> started_ = false;
  Millis now_ = 0;
  bool iteration_requested_ = false;
  bool finishing_iteration_ = false;
  std::vector<Task> deferred_;
  std::vector<Task> last_;
  std::vector<Task> running_;
  Timers timers_;
  std::optional<Millis> alarm_;

  // What its stopwatches share.
  Nanos measured_ = 0;
  Nanos cpu_sample_ = 0;
  Nanos cpu_sampled_at_ = 0;

  struct Batch {
    Loop* target = nullptr;
    std::vector<Task> tasks;
  };
  std::vector<Batch> outgoing_;  // by the target's index

  std::mutex mail_mutex_;
  std::vector<Task> mail_;
  std::atomic<bool> has_mail_ = false;
};

/// Rings once for each start, and never after its destruction. The callback may destroy the timer.
class Timer {
 public:
  /// `on_ring` captures exactly one pointer. Each link, session and room has a timer, so its size counts.
  template <class OnRing>
  explicit Timer(OnRing on_ring)
      : capture_(std::bit_cast<void*>(on_ring)), ring_([](void* capture) { std::bit_cast<OnRing>(capture)(); }) {}
  ~Timer() { stop(); }
  Timer(const Timer&) = delete;
  Timer& operator=(const Timer&) = delete;

  void start(Loop& loop, Millis delay);
  void stop();
  bool running() const { return loop_ != nullptr; }

 private:
  friend class Loop;

  void* capture_;
  void (*ring_)(void*);
  Loop* loop_ = nullptr;
  Loop::Timers::iterator entry_;
};

/// For a callback that captures more.
class TaskTimer : public Timer {
 public:
  // It runs a copy, since the task may destroy the timer.
  explicit TaskTimer(Loop::Task task) : Timer([this] { Loop::Task{task_}(); }), task_(std::move(task)) {}

 private:
  Loop::Task task_;
};

}  // namespace parlor::net
