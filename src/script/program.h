#pragma once

#include <memory>

#include "script/capabilities.h"
#include "script/meter.h"

namespace parlor::script {

/// What went wrong in a script, on one line, with its traceback.
struct ScriptError : std::runtime_error {
  using std::runtime_error::runtime_error;
};

/// A Program is a set of Lua files, one of which returns a table of functions. Each thread that calls them loads them
/// into a sandbox of its own. A call leaves no trace there, so it does not matter which thread makes it, or what was
/// called before.
class Program {
 public:
  /// A job gets a stack that holds only that table. It may raise Lua errors, and it may throw.
  using Job = std::function<void(lua_State*)>;

  Program(Files files, std::string main_file);

  /// Throws ScriptError, in which `name` says what was being done.
  void run(std::string_view name, Budget budget, Capabilities& capabilities, const Job& job) const;
  /// Runs a job that reads what the table declares. A BadValue from the job gets the file's name, and a Mistake also
  /// gets the line.
  void inspect(const Job& job) const;
  /// This is like run(), but puts the table's function `name` on top of the stack.
  void call(const char* name, Budget budget, Capabilities& capabilities, const Job& job) const;

 private:
  struct Source;
  class Sandbox;

  std::shared_ptr<const Source> source_;
};

}  // namespace parlor::script
