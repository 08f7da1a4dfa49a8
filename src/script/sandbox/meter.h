#pragma once

#include <chrono>
#include <optional>
#include <unordered_map>
#include <utility>

#include "script/sandbox/block_pool.h"
#include "script/sandbox/lua.h"

namespace parlor::script {

/// A budget is a number of instructions. A handler gets the fewest, since every commit waits for it.
enum class Budget { handler = 3'000'000, rule = 10'000'000, search = 50'000'000 };

/// Enforces the limits of a Lua state. Once a call has exceeded a limit, it can only fail.
class Meter {
 public:
  /// While one exists, memory is not held against the call. Whether the state has to be decoded is not the script's
  /// doing, and must not decide whether a call fails.
  class Exemption {
   public:
    explicit Exemption(Meter& meter) : meter_(meter), was_exempt_(std::exchange(meter.is_exempt_, true)) {}
    ~Exemption() { meter_.is_exempt_ = was_exempt_; }
    Exemption(const Exemption&) = delete;
    Exemption& operator=(const Exemption&) = delete;

   private:
    Meter& meter_;
    bool was_exempt_;
  };

  /// The state must be made with this allocator, and with the meter as its data.
  static void* allocate(void* meter, void* block, std::size_t old_size, std::size_t size);
  static Meter& of(lua_State* lua);

  void start(lua_State* lua, Budget budget);
  /// Counts work that is done outside Lua's instructions. Raises an error above the limit.
  void charge(lua_State* lua, double instructions);
  /// Call this for each step of a loop that has been paid for, if its steps may be slow.
  void watch_clock(lua_State* lua);
  /// Call this with the status that a protected call returned.
  void note_status(int status);

  /// Returns all the memory that this call has taken, with what has been freed again.
  std::size_t allocated_bytes() const { return allocated_bytes_; }
  bool is_half_spent() const { return spent_ > budget_ / 2; }
  /// Returns a message about the limit that was exceeded, or null if none was.
  const char* exceeded_limit() const { return exceeded_limit_; }

  /// While the files load, this returns how many tables were made before this one. Later it returns nothing.
  std::optional<std::size_t> age_of(const void* table) const;
  void end_loading() { ages_.reset(); }

 private:
  using Clock = std::chrono::steady_clock;

  bool admits(std::size_t growth, std::size_t new_type);
  void read_clock();

  BlockPool blocks_;
  int slack_ = 1;
  std::int64_t free_bytes_ = 1 << 20;  // The first value lets Lua start.
  std::size_t allocated_bytes_ = 0;
  bool is_exempt_ = false;
  int refusals_ = 0;
  double budget_ = 0;
  double spent_ = 0;
  double next_reading_ = 0;  // The clock is read when `spent_` reaches this.
  std::optional<Clock::time_point> last_reading_;
  std::chrono::nanoseconds elapsed_{};
  const char* exceeded_limit_ = nullptr;
  std::optional<std::unordered_map<const void*, std::size_t>> ages_{std::in_place};
  std::size_t tables_made_ = 0;
};

}  // namespace parlor::script
