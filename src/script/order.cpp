#include "script/order.h"

#include <algorithm>
#include <bit>
#include <numeric>

#include "parlor/data.h"
#include "script/constants.h"
#include "script/meter.h"

namespace parlor::script {
namespace {

Key key_at(lua_State* lua, int index) {
  if (lua_isinteger(lua, index)) return lua_tointeger(lua, index);
  if (lua_type(lua, index) == LUA_TSTRING) return text_at(lua, index);
  throw BadValue("a table's keys must be strings or whole numbers");
}

void charge_for_sorting(lua_State* lua, std::uint64_t items) {
  Meter::of(lua).charge(lua, static_cast<double>(items) * static_cast<double>(std::bit_width(items)));
}

std::vector<Key> keys_of_argument(lua_State* lua) {
  luaL_checktype(lua, 1, LUA_TTABLE);
  open_constant(lua, 1);
  std::vector<Key> keys = sorted_keys(lua, 1);
  charge_for_sorting(lua, keys.size());
  return keys;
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

/// This does not use std::stable_sort, which may leave its range if a script's comparison is not a valid ordering.
void merge_sort(std::vector<int>& items, const auto& is_less) {
  std::vector<int> merged(items.size());
  for (std::size_t width = 1; width < items.size(); width *= 2) {
    for (std::size_t start = 0; start < items.size(); start += 2 * width) {
      const std::size_t middle = std::min(start + width, items.size());
      const std::size_t end = std::min(middle + width, items.size());
      for (std::size_t left = start, right = middle, out = start; out < end; ++out) {
        const bool takes_right = left == middle || (right < end && is_less(items[right], items[left]));
        if (takes_right) {
          merged[out] = items[right++];
        } else {
          merged[out] = items[left++];
        }
      }
    }
    items.swap(merged);
  }
}

}  // namespace

std::vector<Key> sorted_keys(lua_State* lua, int table) {
  constexpr std::size_t usual_keys = 16;
  table = lua_absindex(lua, table);
  std::vector<Key> keys;
  keys.reserve(usual_keys);
  for (lua_pushnil(lua); lua_next(lua, table); lua_pop(lua, 1)) keys.push_back(key_at(lua, -2));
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

int sorted_pairs(lua_State* lua) {
  const std::vector<Key> keys = keys_of_argument(lua);
  lua_settop(lua, 1);
  lua_createtable(lua, static_cast<int>(keys.size()), 0);
  for (lua_Integer count = 0; const Key& key : keys) {
    push_key(lua, key);
    lua_rawseti(lua, 2, ++count);
  }
  lua_pushinteger(lua, 0);
  lua_pushcclosure(lua, next_pair, 3);
  return 1;
}

int sorted_next(lua_State* lua) {
  const std::vector<Key> keys = keys_of_argument(lua);
  const auto next = lua_isnoneornil(lua, 2) ? keys.begin() : std::upper_bound(keys.begin(), keys.end(), key_at(lua, 2));
  if (next == keys.end()) {
    lua_pushnil(lua);
    return 1;
  }
  push_key(lua, *next);
  lua_pushvalue(lua, -1);
  lua_rawget(lua, 1);
  return 2;
}

int stable_sort(lua_State* lua) {
  constexpr int list = 1;
  constexpr int comparison = 2;
  constexpr int copy = 3;
  luaL_checktype(lua, list, LUA_TTABLE);
  lua_settop(lua, comparison);
  const bool has_comparison = !lua_isnil(lua, comparison);
  if (has_comparison) luaL_checktype(lua, comparison, LUA_TFUNCTION);
  const lua_Integer size = luaL_len(lua, list);
  charge_for_sorting(lua, size);

  lua_createtable(lua, static_cast<int>(size), 0);
  std::vector<int> order(size);
  std::iota(order.begin(), order.end(), 1);
  for (const int place : order) {
    lua_geti(lua, list, place);
    lua_rawseti(lua, copy, place);
  }
  merge_sort(order, [&](int one, int other) {
    Meter::of(lua).charge(lua, 0);  // This reads the meter's clock, since long strings are slow to compare.
    lua_settop(lua, copy);
    lua_pushvalue(lua, comparison);
    lua_rawgeti(lua, copy, one);
    lua_rawgeti(lua, copy, other);
    if (!has_comparison) return lua_compare(lua, -2, -1, LUA_OPLT) != 0;
    lua_call(lua, 2, 1);
    return lua_toboolean(lua, -1) != 0;
  });
  for (lua_Integer place = 0; const int source : order) {
    lua_rawgeti(lua, copy, source);
    lua_seti(lua, list, ++place);
  }
  return 0;
}

}  // namespace parlor::script
