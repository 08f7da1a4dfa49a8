#pragma once

#include <chrono>
#include <condition_variable>
#include <functional>
#include <thread>

namespace parlor::net {

/// Starts a thread that runs the task after each pause, until the returned object is destroyed.
inline std::jthread repeat(std::chrono::milliseconds pause, std::function<void()> task) {
  return std::jthread([pause, task = std::move(task)](const std::stop_token& stop) {
    std::mutex mutex;
    std::unique_lock lock(mutex);
    std::condition_variable_any stopped;
    while (!stopped.wait_for(lock, stop, pause, [&] { return stop.stop_requested(); })) task();
  });
}

}  // namespace parlor::net
