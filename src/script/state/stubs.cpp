#include "script/state/stubs.h"

#include <bit>

#include "base/msgpack_head.h"
#include "script/sandbox/guard.h"
#include "script/sandbox/meter.h"
#include "script/state/constant_names.h"
#include "script/state/writes.h"
#include "script/values/values.h"

namespace parlor::script {
namespace {

// All stubs of a state share one guard. It has the address of the saved bytes, and a Position for each stub.
constexpr int saved_bytes_slot = guard_slot::length;

struct Position {
  std::uint32_t offset;
  std::uint32_t size_and_depth;  // The depth is in the low byte. A state is below 16 MiB.
};

const char* saved_bytes_of(lua_State* lua, int guard) {
  lua_rawgeti(lua, guard, saved_bytes_slot);
  const auto* bytes = static_cast<const char*>(lua_touserdata(lua, -1));
  lua_pop(lua, 1);
  return bytes;
}

/// If the value has one of the two marked forms, this returns its items after the mark.
std::optional<Cursor> marked_items(Node value) {
  if (value.kind() != Kind::list) return std::nullopt;
  Cursor items = value.items();
  // The first item may be large, so only its first byte is read.
  if (!items || Node(value.encoded().substr(msgpack::read_head(value.encoded())->size)).kind() != Kind::null)
    return std::nullopt;
  items.next();
  return items;
}

class StubDecoder {
 public:
  StubDecoder(lua_State* lua, int guard) : lua_(lua), guard_(guard), saved_bytes_(saved_bytes_of(lua, guard)) {}

  /// Pushes a value that was saved within `depth` tables.
  void push(Node value, int depth) {
    if (value.kind() != Kind::list && value.kind() != Kind::map) return push_value(lua_, value);
    std::optional<Cursor> marked = marked_items(value);
    if (marked && marked->left() == 1) return push_named_constant(lua_, marked->next().text());
    lua_newtable(lua_);
    // A stub has no metamethods, so it cannot stand for a table with a class.
    if (marked && marked->next().kind() != Kind::null) return fill(lua_gettop(lua_), {value, depth});

    lua_pushvalue(lua_, guard_);
    lua_setmetatable(lua_, -2);
    lua_pushvalue(lua_, -1);
    const Position position{static_cast<std::uint32_t>(value.encoded().data() - saved_bytes_),
                            static_cast<std::uint32_t>(value.encoded().size() << 8 | depth)};
    lua_pushinteger(lua_, std::bit_cast<lua_Integer>(position));
    lua_rawset(lua_, guard_);
  }

  void fill(int table, const Stub& stub) {
    luaL_checkstack(lua_, LUA_MINSTACK, nullptr);
    const int depth = stub.depth + 1;
    lua_pushnil(lua_);  // This is the class.
    if (std::optional<Cursor> marked = marked_items(stub.saved)) {
      if (const Node name = marked->next(); name.kind() != Kind::null) {
        push_named_constant(lua_, name.text());
        lua_remove(lua_, -2);
      }
      const lua_Integer length = marked->next().integer();
      push_entries(*marked, depth);
      lua_pushinteger(lua_, length);
    } else if (stub.saved.kind() == Kind::map) {
      push_entries(stub.saved.entries(), depth);
      lua_pushinteger(lua_, 0);
    } else {
      push_items(stub.saved.items(), depth);
      lua_pushinteger(lua_, static_cast<lua_Integer>(stub.saved.items().left()));
    }
    guard_as_state(lua_, table);
  }

 private:
  void push_entries(Cursor entries, int depth) {
    lua_createtable(lua_, 0, static_cast<int>(entries.left() / 2));
    while (entries) {
      push_value(lua_, entries.next());
      push(entries.next(), depth);
      lua_rawset(lua_, -3);
    }
  }

  void push_items(Cursor items, int depth) {
    lua_createtable(lua_, static_cast<int>(items.left()), 0);
    for (lua_Integer place = 1; items; ++place) {
      push(items.next(), depth);
      lua_rawseti(lua_, -2, place);
    }
  }

  lua_State* lua_;
  int guard_;
  const char* saved_bytes_;
};

int decode_stub(lua_State* lua) {
  const Meter::Exemption exemption(Meter::of(lua));
  const Stub stub = stub_at(lua, 1);
  lua_getmetatable(lua, 1);
  const int guard = lua_gettop(lua);
  StubDecoder(lua, guard).fill(1, stub);
  lua_pushvalue(lua, 1);
  lua_pushnil(lua);
  lua_rawset(lua, guard);
  lua_pop(lua, 1);
  return 0;
}

int index_stub(lua_State* lua) {
  decode_stub(lua);
  lua_gettable(lua, 1);
  return 1;
}

int assign_to_stub(lua_State* lua) {
  decode_stub(lua);
  lua_settable(lua, 1);
  return 0;
}

int length_of_stub(lua_State* lua) {
  decode_stub(lua);
  lua_len(lua, 1);
  return 1;
}

}  // namespace

void push_saved_state(lua_State* lua, Node saved) {
  static constexpr luaL_Reg metamethods[]{{"__index", guarded<index_stub>},
                                          {"__len", guarded<length_of_stub>},
                                          {"__newindex", guarded<assign_to_stub>},
                                          {}};
  const Meter::Exemption exemption(Meter::of(lua));
  push_guard(lua, Guard::stub);
  luaL_setfuncs(lua, metamethods, 0);
  lua_pushcfunction(lua, guarded<decode_stub>);
  lua_rawseti(lua, -2, guard_slot::contents);
  lua_pushlightuserdata(lua, const_cast<char*>(saved.encoded().data()));
  lua_rawseti(lua, -2, saved_bytes_slot);
  const int guard = lua_gettop(lua);
  lua_newtable(lua);
  StubDecoder(lua, guard).fill(guard + 1, {saved, 0});
  lua_remove(lua, guard);
}

void decode_all_stubs(lua_State* lua, int table) {
  luaL_checkstack(lua, LUA_MINSTACK, nullptr);
  lua_pushvalue(lua, table);
  if (open_table(lua, -1) == Guard::state) {
    for (lua_pushnil(lua); lua_next(lua, -2) != 0; lua_pop(lua, 1)) {
      if (lua_istable(lua, -1)) decode_all_stubs(lua, -1);
    }
  }
  lua_pop(lua, 1);
}

Stub stub_at(lua_State* lua, int index) {
  index = lua_absindex(lua, index);
  lua_getmetatable(lua, index);
  const char* saved_bytes = saved_bytes_of(lua, lua_gettop(lua));
  lua_pushvalue(lua, index);
  lua_rawget(lua, -2);
  const auto position = std::bit_cast<Position>(lua_tointeger(lua, -1));
  lua_pop(lua, 2);
  return {Node({saved_bytes + position.offset, position.size_and_depth >> 8}),
          static_cast<int>(position.size_and_depth & 0xff)};
}

}  // namespace parlor::script
