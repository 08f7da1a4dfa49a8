#pragma once

#include "script/sandbox/program.h"

namespace parlor::script {

/// A test.lua whose keys have been checked.
class TestScript {
 public:
  /// It may require the other `files` of its folder. Throws ScriptError.
  TestScript(const Files& files, const File& test);

  const Program& program() const { return program_; }
  bool has(std::string_view key) const { return std::ranges::count(keys_, key) > 0; }

 private:
  Program program_;
  std::vector<std::string> keys_;
};

/// Reads the table on top of the stack, in which a test.lua gives some of a record's fields. Throws Mistake.
Data fixed_record(lua_State* lua, const Shape& record, const std::string& name);

}  // namespace parlor::script
