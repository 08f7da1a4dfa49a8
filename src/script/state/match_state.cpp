#include "script/state/match_state.h"

#include "base/rerun.h"
#include "script/state/live_tables.h"
#include "script/state/saving.h"
#include "script/state/stubs.h"
#include "script/state/writes.h"
#include "script/values/values.h"

namespace parlor::script {
namespace {

/// A Lua table does not shrink, so live tables can come to hold far more memory than their data needs. They are decoded
/// afresh once changes have taken this much.
constexpr std::size_t max_allocated_bytes = 64 << 20;

}  // namespace

/// Keeps a state's tables in a sandbox, and the bytes that its stubs point to.
class MatchState::Tables {
 public:
  Tables(std::shared_ptr<Sandbox> sandbox, std::shared_ptr<const Data> saved)
      : sandbox_(std::move(sandbox)), saved_(std::move(saved)) {}
  ~Tables() { sandbox_->release(reference_); }
  Tables(const Tables&) = delete;
  Tables& operator=(const Tables&) = delete;

  Sandbox& sandbox() const { return *sandbox_; }

  void push(lua_State* lua) {
    if (reference_ == LUA_NOREF) {
      push_saved_state(lua, saved_->node());
      reference_ = luaL_ref(lua, LUA_REGISTRYINDEX);
    }
    lua_rawgeti(lua, LUA_REGISTRYINDEX, reference_);
  }

 private:
  std::shared_ptr<Sandbox> sandbox_;
  std::shared_ptr<const Data> saved_;
  int reference_ = LUA_NOREF;
};

MatchState::MatchState(const Program& program, Data saved, bool stays_live)
    : program_(program),
      saved_(std::make_shared<const Data>(std::move(saved))),
      stays_live_(stays_live && !program.is_of_format_5()) {}

void MatchState::read(std::string_view name, Capabilities& capabilities, const Job& job) {
  StateWrites writes{.before_first = [this](lua_State* lua) {
    if (is_saved_) return;
    tables_.lock()->push(lua);
    save_in_job(lua);
  }};
  run(name, capabilities, writes, job);
  if (writes.has_any) drop_tables();
}

void MatchState::change(std::string_view name, Capabilities& capabilities, const Job& job) {
  const bool has_guards = !program_.is_of_format_5();
  StateWrites writes{.keeps_tables = has_guards, .has_any = !has_guards};
  bool keeps_tables = true;
  run(name, capabilities, writes, [&](lua_State* lua) {
    job(lua);
    is_saved_ = is_saved_ && !writes.has_any;
    keeps_tables = writes.keeps_tables && !capabilities.has_finished && review_live_tables(lua);
    growth_ += writes.bytes;
    allocated_bytes_ += Meter::of(lua).allocated_bytes();
    // The two counts depend on when the state was last restored or saved. In a replay they could find a new fault.
    const bool heeds_counts = !Rerun::is_under_way();
    if (heeds_counts && allocated_bytes_ > max_allocated_bytes) keeps_tables = false;
    const bool may_be_too_large = heeds_counts && saved_->size() + growth_ > max_state_bytes;
    if (is_saved_ || (stays_live_ && keeps_tables && !may_be_too_large)) return;
    lua_pushvalue(lua, index);
    save_in_job(lua);
  });
  if (!keeps_tables) drop_tables();
  if (capabilities.has_finished) stays_live_ = false;  // The room may now be idle for long.
}

void MatchState::check_writes(lua_State* lua) {
  StateWrites& writes = *capabilities_of(lua).writes;
  if (!writes.keeps_tables || review_live_tables(lua)) return;
  writes.keeps_tables = false;
  save_state(lua, index);
}

const Data& MatchState::save() {
  if (!is_saved_) {
    Capabilities nothing;
    read("saving", nothing, [this](lua_State* lua) { save_in_job(lua); });
  }
  // A room that was restored on another thread moves to the sandbox of its own.
  if (live_tables_ && &live_tables_->sandbox() != program_.sandbox().get()) drop_tables();
  return *saved_;
}

void MatchState::run(std::string_view name, Capabilities& capabilities, StateWrites& writes, const Job& job) {
  capabilities.writes = &writes;
  // Format 5 gave each call plain tables, whose length may differ from a guarded one's while they have a hole.
  if (program_.is_of_format_5()) {
    return program_.run(name, Budget::rule, capabilities, [&](lua_State* lua) {
      push_value(lua, saved_->node());
      job(lua);
    });
  }

  thread_local std::shared_ptr<Tables> last_used;
  std::shared_ptr<Tables> tables = tables_.lock();
  if (!tables) {
    tables = std::make_shared<Tables>(program_.sandbox(), saved_);
    tables_ = tables;
    (stays_live_ ? live_tables_ : last_used) = tables;
  }
  try {
    tables->sandbox().run(name, Budget::rule, capabilities, [&](lua_State* lua) {
      tables->push(lua);
      job(lua);
    });
  } catch (...) {
    if (writes.has_any) drop_tables();
    throw;
  }
}

/// Pops the state.
void MatchState::save_in_job(lua_State* lua) {
  saved_ = std::make_shared<const Data>(save_state(lua, -1));
  lua_pop(lua, 1);
  growth_ = 0;
  is_saved_ = true;
}

void MatchState::drop_tables() {
  tables_.reset();
  live_tables_.reset();
  allocated_bytes_ = 0;
  is_saved_ = true;
}

}  // namespace parlor::script
