#pragma once

#include <chrono>
#include <optional>

#include "script/lua.h"

namespace parlor::script {

/// A budget is a number of instructions. A handler gets the fewest, since every commit waits for it.
enum class Budget { handler = 3'000'000, rule = 10'000'000, search = 50'000'000 };

/// Enforces the limits of a Lua state. Once a call has exceeded a limit, it can only fail.
class Meter {
 public:
  /// The state must be made with this allocator, and with the meter as its data.
  static void* allocate(void* meter, void* block, std::size_t old_size, std::size_t size);
  static Meter& of(lua_State* lua);

  void start(lua_State* lua, Budget budget);
  /// Counts work that is done outside Lua's instructions. Raises an error above the limit.
  void charge(lua_State* lua, double instructions);
  /// Call this with the status that a protected call returned.
  void note_status(int status);

  bool is_half_spent() const { return spent_ > budget_ / 2; }
  /// Returns a message about the limit that was exceeded, or null if none was.
  const char* exceeded_limit() const { return exceeded_limit_; }

 private:
  using Clock = std::chrono::steady_clock;

  bool admits(std::size_t growth, bool is_long_string);
  void read_clock();

  int slack_ = 1;
  std::size_t bytes_ = 0;
  int refusals_ = 0;
  double budget_ = 0;
  double spent_ = 0;
  std::optional<Clock::time_point> last_reading_;
  std::chrono::nanoseconds elapsed_{};
  const char* exceeded_limit_ = nullptr;
};

}  // namespace parlor::script
