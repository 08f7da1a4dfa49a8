// Mistakes in the table that a Lua file returns, and how to find their place in the files.
#pragma once

#include "parlor/game.h"

namespace parlor::script {

struct Mistake : BadValue {
  Mistake(std::string keys, const std::string& message) : BadValue(message), path(std::move(keys)) {}

  std::string path;  // These keys lead to it. They have dots between them.
};

/// Runs `read`. If that throws, the key is put in front of the error's path and message.
auto under(const std::string& key, const auto& read) {
  try {
    return read();
  } catch (const Mistake& inner) {
    throw Mistake(key + "." + inner.path, key + ": " + inner.what());
  } catch (const BadValue& error) {
    throw Mistake(key, key + ": " + error.what());
  }
}

/// Returns "FILE:LINE" for the place where the files set this path. Lua keeps no line numbers for a table's keys, so
/// this searches the source text. If that gives no single place, it returns only the main file.
std::string place_of(std::string_view path, const Files& files, const std::string& main_file);

}  // namespace parlor::script
