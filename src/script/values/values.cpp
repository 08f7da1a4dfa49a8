#include "script/values/values.h"

#include "base/text.h"
#include "script/sandbox/guard.h"
#include "script/values/encoder.h"

namespace parlor::script {
namespace {

constexpr int stack_slots_per_level = 4;

class ValueEncoder final : public Encoder {
 public:
  explicit ValueEncoder(lua_State* lua) : Encoder(lua, {max_value_bytes, "256 KiB"}) {}

 private:
  void write_table(const Place& place, std::size_t number) override {
    open_table(lua(), -1);
    const std::vector<Key> keys = keys_of(place);
    const bool is_list = keys.empty() || std::holds_alternative<lua_Integer>(keys.front());
    if (is_list) {
      out().list(keys.size());
    } else {
      out().map(keys.size());
    }
    for (lua_Integer count = 0; const Key& key : keys) {
      if (is_list) {
        expect_item(place, key, ++count);
      } else {
        write_name(place, std::get<std::string_view>(key));
      }
      write_field(key, number);
    }
  }

  void expect_item(const Place& list, const Key& key, lua_Integer expected) const {
    const auto* found = std::get_if<lua_Integer>(&key);
    if (!found) refuse(list, "has both numbers and strings for keys");
    if (*found < 1) refuse(list, "has the key " + std::to_string(*found) + ", but a list starts at 1");
    if (*found != expected) {
      refuse(list, "has a hole at [" + std::to_string(expected) + "]; fill it with false, or use strings for keys");
    }
  }

  void write_name(const Place& map, std::string_view name) {
    if (!is_utf8(name)) refuse(map, "has a key that is not UTF-8");
    out().text(name);
  }
};

void push_list(lua_State* lua, Cursor items) {
  luaL_checkstack(lua, stack_slots_per_level, nullptr);
  lua_createtable(lua, static_cast<int>(items.left()), 0);
  for (lua_Integer count = 1; items; ++count) {
    const Node item = items.next();
    if (item.kind() == Kind::null) {
      lua_pushboolean(lua, false);
    } else {
      push_value(lua, item);
    }
    lua_rawseti(lua, -2, count);
  }
}

void push_map(lua_State* lua, Cursor entries) {
  luaL_checkstack(lua, stack_slots_per_level, nullptr);
  lua_createtable(lua, 0, static_cast<int>(entries.left() / 2));
  while (entries) {
    push_text(lua, entries.next().text());
    push_value(lua, entries.next());
    lua_rawset(lua, -3);
  }
}

}  // namespace

void push_value(lua_State* lua, Node value) {
  switch (value.kind()) {
    case Kind::null: return lua_pushnil(lua);
    case Kind::boolean: return lua_pushboolean(lua, value.boolean());
    case Kind::integer: return lua_pushinteger(lua, value.integer());
    case Kind::real: return lua_pushnumber(lua, value.number());
    case Kind::text: return push_text(lua, value.text());
    case Kind::bytes: return push_text(lua, value.bytes());
    case Kind::list: return push_list(lua, value.items());
    case Kind::map: return push_map(lua, value.entries());
  }
}

Data value_at(lua_State* lua, int index, std::string_view name) { return ValueEncoder(lua).encode_at(index, name); }

Data value_or_null_at(lua_State* lua, int index, std::string_view name) {
  return lua_isnoneornil(lua, index) ? Data() : value_at(lua, index, name);
}

}  // namespace parlor::script
