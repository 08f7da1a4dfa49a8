#include "script/state/constant_names.h"

#include <map>
#include <stdexcept>
#include <string>

#include "base/text.h"
#include "script/sandbox/classes.h"
#include "script/sandbox/constants.h"
#include "script/sandbox/guard.h"
#include "script/sandbox/meter.h"
#include "script/sandbox/modules.h"

namespace parlor::script {
namespace {

/// This is a key of the registry. Its table has the name of each constant, and the constant of each name. A constant
/// may be found by several names.
constexpr const char* constant_names = "names";

class Namer {
 public:
  explicit Namer(lua_State* lua) : lua_(lua), names_(lua_gettop(lua) + 1), queue_(names_ + 1), waiting_(names_ + 2) {}

  /// Pushes the table of names. The ways that are the least likely to change come first.
  void run() {
    for (int table = 0; table < 3; ++table) lua_newtable(lua_);
    push_modules(lua_);
    add_fields("");
    add_locals(true);
    lua_pushglobaltable(lua_);
    add_fields("");
    follow_tables();
    add_locals(false);
    follow_tables();
    for (lua_Integer next = 1; next <= queued_; ++next) {
      if (lua_rawgeti(lua_, queue_, next) == LUA_TFUNCTION) add_upvalues();
      lua_pop(lua_, 1);
      follow_tables();
    }
    lua_settop(lua_, names_);
  }

 private:
  /// Pops a value. It gets its name in add_candidates(), so that Lua's order of keys has no say.
  void offer(const std::string& name) {
    constexpr std::size_t max_name_bytes = 200;
    // A game does not load its test, so it would not know such a name.
    const bool can_be_saved = name.size() <= max_name_bytes && is_utf8(name) && !name.starts_with("test.lua");
    if (!can_be_saved || (!lua_istable(lua_, -1) && !lua_isfunction(lua_, -1))) return lua_pop(lua_, 1);
    ++candidates_[name];
    push_text(lua_, name);
    lua_insert(lua_, -2);
    lua_rawset(lua_, waiting_);
  }

  /// A name that two values want, or that is taken, goes to no new value.
  void add_candidates() {
    for (const auto& [name, count] : std::exchange(candidates_, {})) {
      const int top = lua_gettop(lua_);
      push_text(lua_, name);
      lua_pushvalue(lua_, -1);
      lua_rawget(lua_, waiting_);
      push_text(lua_, name);
      if (count == 1 && lua_rawget(lua_, names_) == LUA_TNIL) add_name(top + 1, top + 2);
      lua_settop(lua_, top);
    }
  }

  void add_name(int name, int value) {
    lua_pushvalue(lua_, name);
    lua_pushvalue(lua_, value);
    lua_rawset(lua_, names_);
    lua_pushvalue(lua_, value);
    if (lua_rawget(lua_, names_) != LUA_TNIL) return;
    lua_pushvalue(lua_, value);
    lua_pushvalue(lua_, name);
    lua_rawset(lua_, names_);
    lua_pushvalue(lua_, value);
    lua_rawseti(lua_, queue_, ++queued_);
  }

  std::string name_on_top() {
    lua_pushvalue(lua_, -1);
    lua_rawget(lua_, names_);
    std::string name(text_at(lua_, -1));
    lua_pop(lua_, 1);
    return name;
  }

  /// Pops a table.
  void add_fields(const std::string& prefix) {
    open_table(lua_, -1);
    for (lua_pushnil(lua_); lua_next(lua_, -2) != 0;) {
      if (lua_isinteger(lua_, -2)) {
        offer(prefix + std::to_string(lua_tointeger(lua_, -2)));
      } else if (lua_type(lua_, -2) == LUA_TSTRING) {
        offer(prefix + std::string(text_at(lua_, -2)));
      } else {
        lua_pop(lua_, 1);
      }
    }
    lua_pop(lua_, 1);
    add_candidates();
  }

  void add_locals(bool of_main_file) {
    for_each_file_local(lua_, [&](std::string_view file, std::string_view local) {
      if (local == "_ENV" || (file == "game.lua") != of_main_file) return;
      lua_pushvalue(lua_, -1);
      offer(std::string(file) + ":" + std::string(local));
    });
    add_candidates();
  }

  void add_upvalues() {
    const std::string prefix = name_on_top() + ":";
    for (int number = 1; const char* name = lua_getupvalue(lua_, -1, number); ++number) offer(prefix + name);
    add_candidates();
  }

  void follow_tables() {
    while (followed_ < queued_) {
      if (lua_rawgeti(lua_, queue_, ++followed_) != LUA_TTABLE) {
        lua_pop(lua_, 1);
        continue;
      }
      const std::string name = name_on_top();
      push_class(lua_, -1);
      offer(name + ":metatable");
      add_fields(name + ".");
    }
  }

  lua_State* lua_;
  int names_;
  int queue_;
  int waiting_;  // This table has the values of the candidates.
  lua_Integer queued_ = 0;
  lua_Integer followed_ = 0;
  std::map<std::string, int> candidates_;
};

/// Most games have no classes, so the names are made when one is first needed.
void push_names(lua_State* lua) {
  if (lua_getfield(lua, LUA_REGISTRYINDEX, constant_names) != LUA_TNIL) return;
  lua_pop(lua, 1);
  const Meter::Exemption exemption(Meter::of(lua));
  luaL_checkstack(lua, LUA_MINSTACK, nullptr);
  Namer(lua).run();
  lua_pushvalue(lua, -1);
  lua_setfield(lua, LUA_REGISTRYINDEX, constant_names);
}

}  // namespace

std::optional<std::string_view> name_of_constant(lua_State* lua, int index) {
  index = lua_absindex(lua, index);
  push_names(lua);
  lua_pushvalue(lua, index);
  std::optional<std::string_view> name;
  if (lua_rawget(lua, -2) == LUA_TSTRING) name = text_at(lua, -1);
  lua_pop(lua, 2);
  return name;
}

void push_named_constant(lua_State* lua, std::string_view name) {
  push_names(lua);
  push_text(lua, name);
  if (lua_rawget(lua, -2) != LUA_TTABLE)
    throw std::runtime_error("the state needs the class or constant " + quote(name) + ", which the game does not have");
  lua_remove(lua, -2);
}

}  // namespace parlor::script
