#include "script/values.h"

#include <cmath>
#include <unordered_map>

#include "base/text.h"
#include "script/constants.h"
#include "script/order.h"

namespace parlor::script {
namespace {

constexpr int max_table_depth = 32;
constexpr std::size_t max_value_bytes = 256 << 10;
constexpr int stack_slots_per_level = 4;

class Encoder {
 public:
  Encoder(lua_State* lua, bool is_state) : lua_(lua), is_state_(is_state) {}

  Data encode_at(int index, std::string_view name) {
    lua_pushvalue(lua_, index);
    pop_value({.key = name});
    return Data(std::move(encoded_));
  }

 private:
  struct Place {
    Key key;
    int depth = 0;
    std::size_t parent = 0;  // This is an index into tables_.
  };

  std::string path_to(const Place& place) const {
    const auto* name = std::get_if<std::string_view>(&place.key);
    if (place.depth == 0) return std::string(*name);
    return path_to(tables_[place.parent]) +
           (name ? "." + std::string(*name) : "[" + std::to_string(std::get<lua_Integer>(place.key)) + "]");
  }

  [[noreturn]] void refuse(const Place& place, const std::string& cause) const {
    throw BadValue(path_to(place) + " " + cause);
  }

  void pop_value(const Place& place) {
    switch (lua_type(lua_, -1)) {
      case LUA_TNIL: out_.null(); break;
      case LUA_TBOOLEAN: out_.boolean(lua_toboolean(lua_, -1)); break;
      case LUA_TNUMBER: write_number(place); break;
      case LUA_TSTRING: write_string(); break;
      case LUA_TTABLE: write_table(place); break;
      default: refuse(place, std::string("is a ") + luaL_typename(lua_, -1) + ", which is not data");
    }
    if (encoded_.size() > max_value_bytes) refuse(place, "takes the whole above 256 KiB");
    lua_pop(lua_, 1);
  }

  void write_number(const Place& place) {
    if (lua_isinteger(lua_, -1)) {
      out_.integer(lua_tointeger(lua_, -1));
      return;
    }
    if (is_state_) refuse(place, "is a float; keep whole numbers, by dividing with // or using math.floor");
    if (!std::isfinite(lua_tonumber(lua_, -1))) refuse(place, "is not a finite number");
    out_.real(lua_tonumber(lua_, -1));
  }

  void write_string() {
    const std::string_view text = text_at(lua_, -1);
    if (is_utf8(text)) {
      out_.text(text);
    } else {
      out_.bytes(text);
    }
  }

  void write_table(const Place& place) {
    luaL_checkstack(lua_, stack_slots_per_level, nullptr);
    const std::size_t number = tables_.size();
    tables_.push_back(place);
    if (!open_constant(lua_, -1) && is_state_) {
      const auto [first, is_new] = numbers_.emplace(lua_topointer(lua_, -1), number);
      if (!is_new)
        refuse(place, "is the same table as " + path_to(tables_[first->second]) + "; copy it, or keep an id");
    }
    if (place.depth == max_table_depth) refuse(place, "is more than 32 tables deep");

    const std::vector<Key> keys = keys_of(place);
    const bool is_list = keys.empty() || std::holds_alternative<lua_Integer>(keys.front());
    if (is_list) {
      out_.list(keys.size());
    } else {
      out_.map(keys.size());
    }
    for (lua_Integer count = 0; const Key& key : keys) {
      if (is_list) {
        expect_item(place, key, ++count);
      } else {
        write_name(place, std::get<std::string_view>(key));
      }
      push_key(lua_, key);
      lua_rawget(lua_, -2);
      pop_value({key, place.depth + 1, number});
    }
  }

  std::vector<Key> keys_of(const Place& place) const {
    try {
      return sorted_keys(lua_, -1);
    } catch (const BadValue&) {
      refuse(place, "has a key that is neither a string nor a whole number");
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
    out_.text(name);
  }

  lua_State* lua_;
  bool is_state_;
  std::string encoded_;
  Writer out_{encoded_};
  std::vector<Place> tables_;
  std::unordered_map<const void*, std::size_t> numbers_;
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

Data value_at(lua_State* lua, int index, std::string_view name) { return Encoder(lua, false).encode_at(index, name); }
Data value_or_null_at(lua_State* lua, int index, std::string_view name) {
  return lua_isnoneornil(lua, index) ? Data() : value_at(lua, index, name);
}

Data state_at(lua_State* lua, int index, std::string_view name) { return Encoder(lua, true).encode_at(index, name); }

}  // namespace parlor::script
