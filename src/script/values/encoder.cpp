#include "script/values/encoder.h"

#include <cmath>

#include "base/text.h"

namespace parlor::script {

Data Encoder::encode_at(int index, std::string_view name) {
  lua_pushvalue(lua_, index);
  pop_value({.key = name});
  encoded_.shrink_to_fit();
  return Data(std::move(encoded_));
}

void Encoder::write_field(const Key& key, std::size_t table) {
  if (const auto* place = std::get_if<lua_Integer>(&key)) {
    lua_rawgeti(lua_, -1, *place);
  } else {
    push_key(lua_, key);
    lua_rawget(lua_, -2);
  }
  pop_value({key, tables_[table].depth + 1, table});
}

void Encoder::write_string(std::string_view text) {
  if (is_utf8(text)) {
    out_.text(text);
  } else {
    out_.bytes(text);
  }
}

std::vector<Key> Encoder::keys_of(const Place& place) const {
  try {
    return sorted_keys(lua_, -1);
  } catch (const BadValue&) {
    refuse(place, "has a key that is neither a string nor a whole number");
  }
}

void Encoder::refuse(const Place& place, const std::string& cause) const {
  throw BadValue(path_to(place) + " " + cause);
}

void Encoder::pop_value(const Place& place) {
  switch (lua_type(lua_, -1)) {
    case LUA_TNIL: out_.null(); break;
    case LUA_TBOOLEAN: out_.boolean(lua_toboolean(lua_, -1)); break;
    case LUA_TNUMBER: write_number(place); break;
    case LUA_TSTRING: write_string(text_at(lua_, -1)); break;
    case LUA_TTABLE:
      if (place.depth == max_table_depth) refuse(place, "is more than 32 tables deep");
      luaL_checkstack(lua_, LUA_MINSTACK, nullptr);
      tables_.push_back(place);
      write_table(place, tables_.size() - 1);
      break;
    default: refuse(place, std::string("is a ") + luaL_typename(lua_, -1) + ", which is not data");
  }
  if (encoded_.size() > limit_.bytes) refuse(place, std::string("takes the whole above ") + limit_.text);
  lua_pop(lua_, 1);
}

void Encoder::write_number(const Place& place) {
  if (lua_isinteger(lua_, -1)) {
    out_.integer(lua_tointeger(lua_, -1));
    return;
  }
  if (!std::isfinite(lua_tonumber(lua_, -1))) refuse(place, "is not a finite number");
  out_.real(lua_tonumber(lua_, -1));
}

std::string Encoder::path_to(const Place& place) const {
  const auto* name = std::get_if<std::string_view>(&place.key);
  if (place.depth == 0) return std::string(*name);
  return path_of_table(place.parent) +
         (name ? "." + std::string(*name) : "[" + std::to_string(std::get<lua_Integer>(place.key)) + "]");
}

}  // namespace parlor::script
