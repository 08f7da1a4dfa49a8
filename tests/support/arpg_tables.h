#pragma once

#include <algorithm>

#include "base/embedded.h"
#include "parlor/game.h"

namespace parlor::test {

/// The built-in tables of arpg, with these in place of those of the same name.
inline Files arpg_files(const Files& changed = {}) {
  Files files;
  for (const auto& [name, bytes] : arpg_tables()) {
    const auto other = std::ranges::find(changed, name, &File::name);
    files.push_back(other == changed.end() ? File{std::string(name), {bytes.begin(), bytes.end()}} : *other);
  }
  return files;
}

}  // namespace parlor::test
