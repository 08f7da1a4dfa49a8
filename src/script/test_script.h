#pragma once

#include "script/program.h"

namespace parlor::script {

/// A test.lua whose keys have been checked.
class TestScript {
 public:
  /// It may require the other `files` of its folder. Throws ScriptError.
  TestScript(Files files, const File& test);

  const Program& program() const { return program_; }
  bool has(std::string_view key) const { return std::ranges::count(keys_, key) > 0; }

 private:
  Program program_;
  std::vector<std::string> keys_;
};

}  // namespace parlor::script
