#pragma once

#include <exception>
#include <optional>
#include <string>

namespace parlor {

/// Runs code that Parlor cannot trust, such as a game's. Returns the message of what it threw, or nothing.
template <class Attempt>
std::optional<std::string> failure_of(Attempt attempt) {
  try {
    attempt();
    return std::nullopt;
  } catch (const std::exception& error) {
    return error.what();
  } catch (...) {
    return "something that is no std::exception";
  }
}

}  // namespace parlor
