#include "script/library/lists.h"

#include <algorithm>
#include <numeric>
#include <vector>

#include "script/library/order.h"
#include "script/sandbox/meter.h"

namespace parlor::script {
namespace {

/// A script's __len may give any number, and another one each time. So each function asks only once.
lua_Integer length_of_first_argument(lua_State* lua) {
  luaL_checktype(lua, 1, LUA_TTABLE);
  const lua_Integer length = luaL_len(lua, 1);
  luaL_argcheck(lua, length >= 0 && length < LUA_MAXINTEGER, 1, "length out of bounds");
  return length;
}

/// Lua follows a chain of __index or __newindex tables without running an instruction, so no hook would count it.
int length_of_chain(lua_State* lua, int table, const char* metamethod) {
  constexpr int longest_chain = 2000;  // Lua gives up there.
  const int top = lua_gettop(lua);
  lua_pushvalue(lua, table);
  int length = 0;
  for (; length < longest_chain && luaL_getmetafield(lua, -1, metamethod) == LUA_TTABLE; ++length) lua_remove(lua, -2);
  lua_settop(lua, top);
  return length;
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

void charge_for_items(lua_State* lua, int list, double items) {
  const int hops = std::max(length_of_chain(lua, list, "__index"), length_of_chain(lua, list, "__newindex"));
  Meter::of(lua).charge(lua, items * std::max(hops, 1) + hops);
}

int list_insert(lua_State* lua) {
  const lua_Integer end = length_of_first_argument(lua) + 1;
  const int arguments = lua_gettop(lua);
  if (arguments != 2 && arguments != 3) return luaL_error(lua, "wrong number of arguments to 'insert'");
  const lua_Integer place = arguments == 3 ? luaL_checkinteger(lua, 2) : end;
  luaL_argcheck(lua, place >= 1 && place <= end, 2, "position out of bounds");
  if (place < end) charge_for_items(lua, 1, static_cast<double>(end - place));
  for (lua_Integer to = end; to > place; --to) {
    lua_geti(lua, 1, to - 1);
    lua_seti(lua, 1, to);
  }
  lua_seti(lua, 1, place);
  return 0;
}

int list_remove(lua_State* lua) {
  const lua_Integer last = length_of_first_argument(lua);
  lua_Integer place = luaL_optinteger(lua, 2, last);
  luaL_argcheck(lua, place == last || (place >= 1 && place <= last + 1), 2, "position out of bounds");
  if (place < last) charge_for_items(lua, 1, static_cast<double>(last - place));
  lua_geti(lua, 1, place);
  for (; place < last; ++place) {
    lua_geti(lua, 1, place + 1);
    lua_seti(lua, 1, place);
  }
  lua_pushnil(lua);
  lua_seti(lua, 1, place);
  return 1;
}

int list_sort(lua_State* lua) {
  constexpr int list = 1;
  constexpr int comparison = 2;
  constexpr int copy = 3;
  lua_settop(lua, comparison);
  const bool has_comparison = !lua_isnil(lua, comparison);
  if (has_comparison) luaL_checktype(lua, comparison, LUA_TFUNCTION);
  const lua_Integer size = length_of_first_argument(lua);
  charge_for_items(lua, list, static_cast<double>(size));
  charge_for_sorting(lua, size);

  lua_createtable(lua, static_cast<int>(size), 0);
  std::vector<int> order(size);
  std::iota(order.begin(), order.end(), 1);
  for (const int place : order) {
    lua_geti(lua, list, place);
    lua_rawseti(lua, copy, place);
  }
  merge_sort(order, [&](int one, int other) {
    Meter::of(lua).watch_clock(lua);  // Long strings are slow to compare.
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
