#pragma once

#include "script/sandbox/sandbox.h"

namespace parlor::script {

/// A Program is a set of Lua files, one of which returns a table of functions. Each thread that calls them loads them
/// into a sandbox of its own. It does not matter which thread makes a call, or what was called before.
class Program {
 public:
  /// The first files are run in their order. The last of them is the main file.
  Program(Files files, std::vector<std::string> first_files);

  /// Returns this thread's sandbox. Throws ScriptError.
  const std::shared_ptr<Sandbox>& sandbox() const;
  bool is_of_format_5() const;

  void run(std::string_view name, Budget budget, Capabilities& capabilities, const Job& job) const {
    sandbox()->run(name, budget, capabilities, job);
  }
  /// Runs a job that reads what the table declares. A BadValue from the job gets the file's name, and a Mistake also
  /// gets the line.
  void inspect(const Job& job) const;
  /// This is like run(), but puts the table's function `name` on top of the stack.
  void call(const char* name, Budget budget, Capabilities& capabilities, const Job& job) const;

 private:
  struct Source;

  std::shared_ptr<const Source> source_;
};

}  // namespace parlor::script
