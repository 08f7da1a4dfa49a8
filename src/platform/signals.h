// A signal is a request from outside the process to stop, or to reload the games.
#pragma once

#include <chrono>

namespace parlor::platform {

/// After this call, a request to stop (SIGINT or SIGTERM on Linux) no longer ends the process.
void catch_stop_signal();
/// Returns false if no request to stop arrives within the timeout.
bool wait_for_stop_signal(std::chrono::milliseconds timeout);

/// After this call, a request to reload (SIGUSR1 on Linux) no longer ends the process.
void catch_reload_signal();
/// Returns whether a request to reload has arrived since the last call.
bool take_reload_signal();

}  // namespace parlor::platform
