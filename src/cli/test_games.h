#pragma once

#include "host/content.h"

namespace parlor::cli {

struct TestFlags {
  std::filesystem::path folder;
  std::uint64_t seed = 1;
  int playouts = 100;
  bool skips_routes = false;
};

/// Runs the test kit on the Lua games and handlers of a folder. Throws with the cause, or with the first failure.
void test_games(const host::Content& compiled, const TestFlags& flags);

}  // namespace parlor::cli
