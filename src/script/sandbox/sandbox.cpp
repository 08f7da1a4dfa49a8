#include "script/sandbox/sandbox.h"

#include "script/library/forbidden.h"
#include "script/library/library.h"
#include "script/library/math.h"
#include "script/sandbox/constants.h"
#include "script/sandbox/modules.h"

namespace parlor::script {
namespace {

constexpr const char* main_table = "main";  // This is a key of Lua's registry.

void load_program(lua_State* lua, const Files& files, const std::vector<std::string>& first_files,
                  bool is_of_format_5) {
  push_library(lua, is_of_format_5);
  add_capabilities(lua, is_of_format_5);
  lua_rawseti(lua, LUA_REGISTRYINDEX, LUA_RIDX_GLOBALS);
  if (!is_of_format_5) add_stand_ins(lua);
  load_modules(lua, files, first_files);
  if (!is_of_format_5) remove_stand_ins(lua);
  if (!lua_istable(lua, -1)) throw ScriptError(first_files.back() + " has to end by returning its table");
  lua_setfield(lua, LUA_REGISTRYINDEX, main_table);

  lua_createtable(lua, 3, 0);
  lua_pushglobaltable(lua);
  lua_rawseti(lua, -2, 1);
  push_modules(lua);
  lua_rawseti(lua, -2, 2);
  lua_pushliteral(lua, "");
  luaL_getmetafield(lua, -1, "__index");  // A script can drop the global `string`, but not the methods of strings.
  lua_rawseti(lua, -3, 3);
  lua_pop(lua, 1);
  freeze(lua);
}

/// This does not use luaL_traceback, which writes many lines and needs memory when there may be none.
std::string traceback_of(lua_State* lua) {
  constexpr int max_levels = 16;
  std::string lines;
  lua_Debug frame{};
  for (int level = 0; level < max_levels && lua_getstack(lua, level, &frame); ++level) {
    lua_getinfo(lua, "Sl", &frame);
    if (frame.currentline < 0) continue;
    lines.append(lines.empty() ? " at " : ", from ").append(frame.short_src) += ":" + std::to_string(frame.currentline);
  }
  return lines;
}

int run_job(lua_State* lua) {
  const auto& job = *static_cast<const Job*>(lua_touserdata(lua, 1));
  lua_pop(lua, 1);
  job(lua);
  return 0;
}

}  // namespace

Sandbox::Sandbox(const Files& files, const std::vector<std::string>& first_files)
    : is_of_format_5_(!files.empty() && files.front().is_of_format_5) {
  if (!state_) throw std::bad_alloc();
  coroutine_ = lua_newthread(state_.get());
  Capabilities nothing;
  const auto load = [&](lua_State* lua) { load_program(lua, files, first_files, is_of_format_5_); };
  if (const auto error = resume("loading", Budget::search, nothing, load)) throw ScriptError(*error);
  meter_.end_loading();
  // Views are garbage at once, and states last. Collected young, that garbage is reused while it is still in the cache.
  constexpr int young_percent = 10;
  lua_gc(state_.get(), LUA_GCGEN, young_percent, 0);
}

void Sandbox::run(std::string_view name, Budget budget, Capabilities& capabilities, const Job& job) {
  const std::scoped_lock lock(mutex_);
  const std::optional<std::string> error = resume(name, budget, capabilities, [&job](lua_State* lua) {
    lua_getfield(lua, LUA_REGISTRYINDEX, main_table);
    job(lua);
    lua_settop(lua, 0);
    expect_constants_unchanged(lua);
  });
  if (!error) return;
  repair();
  throw ScriptError(*error);
}

void Sandbox::release(int reference) {
  const std::scoped_lock lock(mutex_);
  const Meter::Exemption exemption(meter_);
  luaL_unref(state_.get(), LUA_REGISTRYINDEX, reference);
}

/// The job runs as a coroutine, whose stack is still there after an error, even after one for lack of memory.
std::optional<std::string> Sandbox::resume(std::string_view name, Budget budget, Capabilities& capabilities,
                                           const Job& job) {
  meter_.start(coroutine_, budget);
  set_capabilities(coroutine_, capabilities);
  use_pow_of_system(is_of_format_5_);
  lua_pushcfunction(coroutine_, guarded<run_job>);
  lua_pushlightuserdata(coroutine_, const_cast<Job*>(&job));
  int results = 0;
  const int status = lua_resume(coroutine_, nullptr, 1, &results);
  if (status == LUA_OK) return std::nullopt;
  meter_.note_status(status);
  return error_text() + " (in " + std::string(name) + traceback_of(coroutine_) + ")";
}

std::string Sandbox::error_text() const {
  constexpr std::size_t max_error_bytes = 1000;
  if (meter_.exceeded_limit()) return meter_.exceeded_limit();
  if (lua_type(coroutine_, -1) != LUA_TSTRING)
    return std::string("error() was given a ") + luaL_typename(coroutine_, -1);
  const std::string_view text = text_at(coroutine_, -1).substr(0, max_error_bytes);
  return std::string(text) + advice_on_forbidden_name(text);
}

/// The states of other rooms live here, so a failure must not cost the sandbox. Only the coroutine is replaced.
void Sandbox::repair() {
  const Meter::Exemption exemption(meter_);
  lua_State* lua = state_.get();
  lua_settop(lua, 0);
  coroutine_ = lua_newthread(lua);
  restore_file_locals(lua);
  // Otherwise the next call could free this garbage, and use as much on top of its own limit.
  if (meter_.exceeded_limit()) lua_gc(lua, LUA_GCCOLLECT);
}

}  // namespace parlor::script
