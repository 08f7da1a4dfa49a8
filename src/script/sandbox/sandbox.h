#pragma once

#include <memory>
#include <mutex>

#include "script/library/capabilities.h"
#include "script/sandbox/meter.h"

namespace parlor::script {

/// What went wrong in a script, on one line, with its traceback.
struct ScriptError : std::runtime_error {
  using std::runtime_error::runtime_error;
};

/// A job gets a stack that holds only the table of the main file. It may raise Lua errors, and it may throw.
using Job = std::function<void(lua_State*)>;

/// A Lua state in which a program has been loaded. A call leaves no trace in the program, even if it fails.
///
/// Nearly all calls come from the thread that made it. The lock is for a room that was restored on one thread and goes
/// on in another.
class Sandbox {
 public:
  /// The last of `first_files` is the main file. Throws ScriptError.
  Sandbox(const Files& files, const std::vector<std::string>& first_files);

  /// Throws ScriptError, in which `name` says what was being done.
  void run(std::string_view name, Budget budget, Capabilities& capabilities, const Job& job);
  /// Frees a reference that a job has made in the registry. A job must not call this.
  void release(int reference);

 private:
  /// Returns the error, if there is one.
  std::optional<std::string> resume(std::string_view name, Budget budget, Capabilities& capabilities, const Job& job);
  std::string error_text() const;
  void repair();

  std::mutex mutex_;
  bool is_of_format_5_;
  Meter meter_;
  std::unique_ptr<lua_State, decltype(&lua_close)> state_{lua_newstate(Meter::allocate, &meter_), lua_close};
  lua_State* coroutine_ = nullptr;
};

}  // namespace parlor::script
