#include "script/sandbox/meter.h"

#include <algorithm>

#include "base/rerun.h"

namespace parlor::script {
namespace {

constexpr std::int64_t max_growth_bytes = 64 << 20;
constexpr std::size_t max_string_bytes = (1 << 20) + 64;  // This includes Lua's header.
constexpr int rerun_slack = 4;
constexpr int instructions_between_hooks = 100;
constexpr int instructions_between_readings = 1000;

constexpr const char* too_long = "the script ran too long";
constexpr const char* too_large = "the script needs more than 64 MiB, or a string above 1 MiB";

void on_instructions(lua_State* lua, lua_Debug*) { Meter::of(lua).charge(lua, instructions_between_hooks); }

}  // namespace

void* Meter::allocate(void* meter, void* block, std::size_t old_size, std::size_t size) {
  Meter& self = *static_cast<Meter*>(meter);
  const std::size_t held = block ? old_size : 0;
  if (size == 0) {
    if (block) self.blocks_.give_back(block, held);
    if (!self.is_exempt_) self.free_bytes_ += static_cast<std::int64_t>(held);
    return nullptr;
  }
  const std::size_t new_type = block ? LUA_TNIL : old_size;  // For a new block, Lua passes its type as the old size.
  const bool is_plainly_fine = size <= max_string_bytes && std::cmp_less(size, self.free_bytes_) && self.refusals_ == 0;
  if (!is_plainly_fine && size > held && !self.is_exempt_ && !self.admits(size - held, new_type)) return nullptr;
  void* moved = block ? self.blocks_.resize(block, held, size) : self.blocks_.take(size);
  if (!moved) return nullptr;
  if (!self.is_exempt_) self.free_bytes_ -= static_cast<std::int64_t>(size - held);
  self.allocated_bytes_ += size;
  if (new_type == LUA_TTABLE && self.ages_) (*self.ages_)[moved] = self.tables_made_++;
  return moved;
}

/// After a refusal, Lua collects all its garbage and asks again. That is slow, so the number of refusals is limited.
bool Meter::admits(std::size_t growth, std::size_t new_type) {
  constexpr int max_refusals = 8;
  const bool is_long_string = new_type == LUA_TSTRING && growth > max_string_bytes;
  if (refusals_ > max_refusals * slack_) return false;
  if (!is_long_string && std::cmp_less_equal(growth, free_bytes_)) return true;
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
  free_bytes_ = max_growth_bytes * slack_;
  refusals_ = 0;
  next_reading_ = 0;
  last_reading_.reset();
  allocated_bytes_ = 0;
  elapsed_ = {};
  exceeded_limit_ = nullptr;
  lua_sethook(lua, on_instructions, LUA_MASKCOUNT, instructions_between_hooks);  // This also restarts the hook's count.
}

void Meter::charge(lua_State* lua, double instructions) {
  spent_ += std::max(instructions, 0.0);
  if (spent_ >= next_reading_) read_clock();
  if (!exceeded_limit_ && spent_ > budget_) exceeded_limit_ = too_long;
  if (exceeded_limit_) luaL_error(lua, "%s", exceeded_limit_);
}

void Meter::watch_clock(lua_State* lua) {
  --next_reading_;
  charge(lua, 0);
}

/// The count of instructions decides, because it is the same in each run. The clock catches slow instructions, such as
/// comparing long strings. It allows ten times the time that ordinary ones take.
void Meter::read_clock() {
  constexpr double nanoseconds_per_instruction = 100;
  constexpr std::chrono::nanoseconds longest_gap = std::chrono::milliseconds(200);  // The process may have been paused.
  const Clock::time_point now = Clock::now();
  elapsed_ += std::min<std::chrono::nanoseconds>(now - last_reading_.value_or(now), longest_gap);
  last_reading_ = now;
  next_reading_ = spent_ + instructions_between_readings;
  const bool is_late = static_cast<double>(elapsed_.count()) > budget_ * nanoseconds_per_instruction;
  if (is_late && !exceeded_limit_) exceeded_limit_ = too_long;
}

std::optional<std::size_t> Meter::age_of(const void* table) const {
  return ages_ ? std::optional(ages_->at(table)) : std::nullopt;
}

void Meter::note_status(int status) {
  if (status == LUA_ERRMEM && !exceeded_limit_) exceeded_limit_ = too_large;
}

}  // namespace parlor::script
