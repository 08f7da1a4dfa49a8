#include "script/meter.h"

#include <algorithm>
#include <cstdlib>

#include "base/rerun.h"

namespace parlor::script {
namespace {

constexpr std::size_t max_heap_bytes = 64 << 20;
constexpr std::size_t max_string_bytes = (1 << 20) + 64;  // This includes Lua's header.
constexpr int rerun_slack = 4;
constexpr int instructions_between_hooks = 100;

constexpr const char* too_long = "the script ran too long";
constexpr const char* too_large = "the script needs more than 64 MiB, or a string above 1 MiB";

void on_instructions(lua_State* lua, lua_Debug*) { Meter::of(lua).charge(lua, instructions_between_hooks); }

}  // namespace

void* Meter::allocate(void* meter, void* block, std::size_t old_size, std::size_t size) {
  Meter& self = *static_cast<Meter*>(meter);
  const bool is_string = !block && old_size == LUA_TSTRING;  // For a new block, Lua passes its type as the old size.
  const std::size_t held = block ? old_size : 0;
  if (size > held && !self.admits(size - held, is_string && size > max_string_bytes)) return nullptr;
  void* moved = nullptr;
  if (size == 0) {
    std::free(block);
  } else {
    moved = std::realloc(block, size);
  }
  if (moved || size == 0) self.bytes_ += size - held;
  return moved;
}

/// After a refusal, Lua collects all its garbage and asks again. That is slow, so the number of refusals is limited.
bool Meter::admits(std::size_t growth, bool is_long_string) {
  constexpr int max_refusals = 8;
  if (refusals_ > max_refusals * slack_) return false;
  if (!is_long_string && bytes_ + growth <= max_heap_bytes * slack_) return true;
  ++refusals_;
  return false;
}

Meter& Meter::of(lua_State* lua) {
  void* meter = nullptr;
  lua_getallocf(lua, &meter);
  return *static_cast<Meter*>(meter);
}

void Meter::start(lua_State* lua, Budget budget) {
  slack_ = Rerun::is_under_way() ? rerun_slack : 1;
  budget_ = static_cast<double>(budget) * slack_;
  spent_ = 0;
  refusals_ = 0;
  last_reading_.reset();
  elapsed_ = {};
  lua_sethook(lua, on_instructions, LUA_MASKCOUNT, instructions_between_hooks);  // This also restarts the hook's count.
}

void Meter::charge(lua_State* lua, double instructions) {
  // The count of instructions decides, because it is the same in each run. The clock catches slow instructions, such as
  // comparing long strings. It allows ten times the time that ordinary ones take.
  constexpr double nanoseconds_per_instruction = 100;
  spent_ += std::max(instructions, 0.0);
  read_clock();
  const bool is_late = static_cast<double>(elapsed_.count()) > budget_ * nanoseconds_per_instruction;
  if (!exceeded_limit_ && (spent_ > budget_ || is_late)) exceeded_limit_ = too_long;
  if (exceeded_limit_) luaL_error(lua, "%s", exceeded_limit_);
}

void Meter::read_clock() {
  constexpr std::chrono::nanoseconds longest_gap = std::chrono::milliseconds(200);  // The process may have been paused.
  const Clock::time_point now = Clock::now();
  elapsed_ += std::min<std::chrono::nanoseconds>(now - last_reading_.value_or(now), longest_gap);
  last_reading_ = now;
}

void Meter::note_status(int status) {
  if (status == LUA_ERRMEM && !exceeded_limit_) exceeded_limit_ = too_large;
}

}  // namespace parlor::script
