#pragma once

#include <functional>

#include "parlor/fields.h"

namespace parlor::admin {

/// The result of reading a node's Lua games again.
struct Reloaded {
  std::vector<std::string> games;  // These folders have loaded.
  std::vector<std::string> failures;
};
PARLOR_FIELDS(Reloaded, games, failures)

using WithReloaded = std::function<void(const Reloaded&)>;

}  // namespace parlor::admin
