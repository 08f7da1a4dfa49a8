#pragma once

#include <functional>

#include "parlor/fields.h"

namespace parlor::admin {

/// What came of reading a node's Lua games again.
struct Reloaded {
  std::vector<std::string> games;  // the folders that loaded
  std::vector<std::string> failures;
};
PARLOR_FIELDS(Reloaded, games, failures)

using WithReloaded = std::function<void(const Reloaded&)>;

}  // namespace parlor::admin
