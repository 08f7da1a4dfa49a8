#include "script/state/saving.h"

#include <algorithm>
#include <boost/unordered/unordered_flat_map.hpp>

#include "base/text.h"
#include "parlor/fields.h"
#include "script/sandbox/classes.h"
#include "script/sandbox/constants.h"
#include "script/sandbox/guard.h"
#include "script/sandbox/meter.h"
#include "script/state/constant_names.h"
#include "script/state/stubs.h"
#include "script/state/writes.h"
#include "script/values/encoder.h"

namespace parlor::script {
namespace {

/// Returns whether the keys of the table on top of the stack are all those from 1 to `length`, and no others.
bool is_list(lua_State* lua, lua_Integer length) {
  lua_Integer count = 0;
  for (lua_pushnil(lua); lua_next(lua, -2) != 0; lua_pop(lua, 1), ++count) {
    const lua_Integer key = lua_isinteger(lua, -2) ? lua_tointeger(lua, -2) : 0;
    if (key >= 1 && key <= length) continue;
    lua_pop(lua, 2);
    return false;
  }
  return count == length;
}

bool are_keys_of_map(const std::vector<Key>& keys) {
  return std::ranges::all_of(keys, [](const Key& key) {
    const auto* name = std::get_if<std::string_view>(&key);
    return name && is_utf8(*name);
  });
}

class StateEncoder final : public Encoder {
 public:
  explicit StateEncoder(lua_State* lua) : Encoder(lua, {max_state_bytes, "4 MB"}) {}

 private:
  void write_table(const Place& place, std::size_t number) override {
    const Guard guard = guard_of(lua(), -1);
    if (guard != Guard::constant) expect_one_place(place, number);
    if (guard == Guard::constant && place.depth > 0 && holds_functions(lua(), -1)) {
      out().list(2).null().text(name_on_top(place));
      return;
    }
    if (guard == Guard::stub) {
      // A stub that has been moved down is decoded, since it may now be too deep.
      if (const Stub stub = stub_at(lua(), -1); place.depth <= stub.depth) {
        out().value(stub.saved);
        return;
      }
    }
    write_contents(place, number);
  }

  /// It would come back as two tables.
  void expect_one_place(const Place& place, std::size_t number) {
    const auto [first, is_new] = numbers_.emplace(lua_topointer(lua(), -1), number);
    if (!is_new) refuse(place, "is the same table as " + path_of_table(first->second) + "; copy it, or keep an id");
  }

  void write_contents(const Place& place, std::size_t number) {
    const std::optional<std::string_view> class_name = class_name_of(place);
    lua_pushvalue(lua(), -1);
    const bool is_of_state = open_table(lua(), -1) == Guard::state;
    const lua_Integer length = is_of_state ? length_of(lua(), -2) : length_to_first_hole(lua(), -1);
    if (!class_name && is_list(lua(), length)) {
      out().list(length);
      for (lua_Integer item = 1; item <= length; ++item) write_field(item, number);
    } else {
      write_entries(place, number, class_name, length);
    }
    lua_pop(lua(), 1);
  }

  void write_entries(const Place& place, std::size_t number, std::optional<std::string_view> class_name,
                     lua_Integer length) {
    const std::vector<Key> keys = keys_of(place);
    if (!class_name && are_keys_of_map(keys)) {
      out().map(keys.size());
    } else {
      out().list(3 + 2 * keys.size()).null().value(encode(class_name).node()).integer(length);
    }
    for (const Key& key : keys) {
      write_key(key);
      write_field(key, number);
    }
  }

  void write_key(const Key& key) {
    if (const auto* name = std::get_if<std::string_view>(&key)) {
      write_string(*name);
    } else {
      out().integer(std::get<lua_Integer>(key));
    }
  }

  std::optional<std::string_view> class_name_of(const Place& place) const {
    std::optional<std::string_view> name;
    if (push_class(lua(), -1)) {
      if (guard_of(lua(), -1) != Guard::constant) refuse(place, std::string(class_is_not_constant));
      name = name_on_top(place);
    }
    lua_pop(lua(), 1);
    return name;
  }

  std::string_view name_on_top(const Place& place) const {
    const std::optional<std::string_view> name = name_of_constant(lua(), -1);
    if (!name) refuse(place, "needs a class or a constant that has no name; keep that in a local of its file");
    return *name;
  }

  boost::unordered_flat_map<const void*, std::size_t> numbers_;
};

}  // namespace

Data save_state(lua_State* lua, int index) {
  const Meter::Exemption exemption(Meter::of(lua));
  return StateEncoder(lua).encode_at(index, "state");
}

}  // namespace parlor::script
