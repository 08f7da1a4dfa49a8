#include "script/library/order.h"

#include <algorithm>
#include <bit>
#include <numeric>

#include "parlor/data.h"
#include "script/sandbox/guard.h"
#include "script/sandbox/meter.h"

namespace parlor::script {
namespace {

/// Where a key comes in a loop. The last choice is the age of a table.
using Rank = std::variant<lua_Integer, std::string_view, double, bool, std::size_t>;

Rank rank_of(lua_State* lua, int index) {
  if (lua_isinteger(lua, index)) return lua_tointeger(lua, index);
  const int type = lua_type(lua, index);
  if (type == LUA_TSTRING) return text_at(lua, index);
  if (type == LUA_TNUMBER) return lua_tonumber(lua, index);
  if (type == LUA_TBOOLEAN) return lua_toboolean(lua, index) != 0;
  // Class libraries keep sets of subclasses. Later, a table's age would depend on when the room was restored.
  if (const auto age = type == LUA_TTABLE ? Meter::of(lua).age_of(lua_topointer(lua, index)) : std::nullopt)
    return *age;
  throw BadValue(std::string("pairs and next cannot go through a table with a ") + lua_typename(lua, type) +
                 " for a key, because a replay would find another order; use ids for keys");
}

/// The upvalues are the table, the list of its keys, and the number of keys that are done.
int next_pair(lua_State* lua) {
  for (lua_Integer done = lua_tointeger(lua, lua_upvalueindex(3));; lua_pop(lua, 2)) {
    if (lua_rawgeti(lua, lua_upvalueindex(2), ++done) == LUA_TNIL) return 1;
    lua_pushvalue(lua, -1);
    if (lua_rawget(lua, lua_upvalueindex(1)) == LUA_TNIL) continue;  // The loop has removed this key.
    lua_pushinteger(lua, done);
    lua_replace(lua, lua_upvalueindex(3));
    return 2;
  }
}

/// Pushes the keys of the table at index 1 as a list, in their order.
void push_keys_in_order(lua_State* lua) {
  std::vector<Rank> ranks;
  lua_createtable(lua, static_cast<int>(std::min<lua_Unsigned>(lua_rawlen(lua, 1), 1 << 16)), 0);
  for (lua_pushnil(lua); lua_next(lua, 1) != 0;) {
    lua_copy(lua, -2, -1);
    ranks.push_back(rank_of(lua, -1));
    lua_rawseti(lua, -3, std::ssize(ranks));
  }
  charge_for_sorting(lua, ranks.size());
  if (std::is_sorted(ranks.begin(), ranks.end())) return;

  std::vector<int> order(ranks.size());
  std::iota(order.begin(), order.end(), 0);
  std::ranges::sort(order, [&](int one, int other) { return ranks[one] < ranks[other]; });
  lua_createtable(lua, static_cast<int>(order.size()), 0);
  for (lua_Integer count = 0; const int found : order) {
    lua_rawgeti(lua, -2, found + 1);
    lua_rawseti(lua, -2, ++count);
  }
  lua_remove(lua, -2);
}

}  // namespace

std::vector<Key> sorted_keys(lua_State* lua, int table) {
  constexpr std::size_t usual_keys = 16;
  table = lua_absindex(lua, table);
  std::vector<Key> keys;
  keys.reserve(usual_keys);
  for (lua_pushnil(lua); lua_next(lua, table) != 0; lua_pop(lua, 1)) {
    if (lua_isinteger(lua, -2)) {
      keys.emplace_back(lua_tointeger(lua, -2));
    } else if (lua_type(lua, -2) == LUA_TSTRING) {
      keys.emplace_back(text_at(lua, -2));
    } else {
      throw BadValue("a table's keys must be strings or whole numbers");
    }
  }
  if (!std::is_sorted(keys.begin(), keys.end())) std::sort(keys.begin(), keys.end());
  return keys;
}

void push_key(lua_State* lua, const Key& key) {
  const auto* number = std::get_if<lua_Integer>(&key);
  if (number) {
    lua_pushinteger(lua, *number);
  } else {
    push_text(lua, std::get<std::string_view>(key));
  }
}

void charge_for_sorting(lua_State* lua, std::uint64_t items) {
  Meter::of(lua).charge(lua, static_cast<double>(items) * static_cast<double>(std::bit_width(items)));
}

int sorted_pairs(lua_State* lua) {
  luaL_checktype(lua, 1, LUA_TTABLE);
  lua_settop(lua, 1);
  if (luaL_getmetafield(lua, 1, "__pairs") != LUA_TNIL) {
    lua_insert(lua, 1);
    lua_call(lua, 1, 3);
    return 3;
  }
  open_table(lua, 1);
  push_keys_in_order(lua);
  lua_pushinteger(lua, 0);
  lua_pushcclosure(lua, next_pair, 3);
  return 1;
}

int sorted_next(lua_State* lua) {
  constexpr int least_key = 3;
  luaL_checktype(lua, 1, LUA_TTABLE);
  lua_settop(lua, 2);
  open_table(lua, 1);
  const std::optional<Rank> previous = lua_isnil(lua, 2) ? std::nullopt : std::optional(rank_of(lua, 2));
  std::optional<Rank> least;
  lua_pushnil(lua);
  double keys = 0;
  for (lua_pushnil(lua); lua_next(lua, 1) != 0; lua_pop(lua, 1)) {
    ++keys;
    const Rank rank = rank_of(lua, -2);
    if ((previous && rank <= *previous) || (least && *least < rank)) continue;
    least = rank;
    lua_copy(lua, -2, least_key);
  }
  Meter::of(lua).charge(lua, keys);
  if (!least) return 1;
  lua_pushvalue(lua, least_key);
  lua_rawget(lua, 1);
  return 2;
}

}  // namespace parlor::script
