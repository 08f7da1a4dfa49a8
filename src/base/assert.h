#pragma once

#include <source_location>

namespace parlor {

[[noreturn]] void fail_assertion(const char* condition, std::source_location where);

}  // namespace parlor

/// Checks one of Parlor's own invariants, in every build. A failure ends the process, because a restart recovers every
/// room, while going on could store a wrong state. Never use it for input, or for what a game does.
#define PARLOR_ASSERT(condition)                                                             \
  do {                                                                                       \
    if (!(condition)) ::parlor::fail_assertion(#condition, std::source_location::current()); \
  } while (false)
