#pragma once

#include "net/loop.h"
#include "platform/poller.h"

namespace parlor::net {

/// This is the loop of one of the server's threads. An iteration costs one system call, apart from reads and writes.
class PollLoop final : public Loop {
 public:
  explicit PollLoop(std::size_t index);

  /// Changes the events that a socket is watched for. Returns false if the system cannot watch more sockets.
  /// A watcher must exist until the end of the iteration in which its socket is closed.
  bool watch(const platform::Socket& socket, platform::Poller::Watcher& watcher, platform::Events before,
             platform::Events after);

  void note_unhurried_input() override;

  void run();
  /// Makes run() return. Any thread may call this.
  void stop();
  using Loop::discard_tasks;

 private:
  void wake() override;
  void wake_at(Millis time) override;

  platform::Poller poller_;
  bool has_work_ = false;
  Millis counted_at_ = 0;
  int unhurried_inputs_ = 0;  // This counts those of that millisecond.
  bool is_batching_reads_ = false;
  Timer batch_timer_{[this] { is_batching_reads_ = false; }};
  std::atomic<bool> stopped_ = false;
};

}  // namespace parlor::net
