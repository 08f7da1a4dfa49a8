// These are the clocks that std::chrono does not have.
#pragma once

#include <cstdint>

namespace parlor::platform {

/// Returns the time of a steady clock that is very cheap to read, and that moves only every few milliseconds.
std::int64_t coarse_clock_ms();

/// Returns the CPU time that the calling thread has used. It costs a system call.
std::int64_t thread_cpu_ns();
/// Returns the CPU time that all threads of the process have used.
std::int64_t process_cpu_ns();

}  // namespace parlor::platform
