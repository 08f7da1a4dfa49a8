#include "script/values/records.h"

#include <cmath>

#include "base/spelling.h"
#include "base/text.h"
#include "script/library/order.h"
#include "script/sandbox/guard.h"
#include "script/values/values.h"

namespace parlor::script {
namespace {

class RecordWriter {
 public:
  RecordWriter(std::string& encoded, lua_State* lua, const RecordOptions& options)
      : encoded_(encoded), out_(encoded), lua_(lua), options_(options) {}

  /// The table at `index` is replaced by its contents.
  void write_fields(const Shape& record, int index, std::string_view tag = {}) {
    const int top = lua_gettop(lua_);
    push_keys(record);
    write_by_keys(record, index, top + 1, true, tag);
    lua_settop(lua_, top);
  }

 private:
  /// The records of a list share these, so that Lua does not have to look each name up again.
  void push_keys(const Shape& record) {
    luaL_checkstack(lua_, static_cast<int>(record.parts.size()) + LUA_MINSTACK, nullptr);
    for (const Shape& field : record.parts) push_text(lua_, field.key);
  }

  /// Looking for undeclared keys costs as much as all the rest, and such keys are never sent. So after the first record
  /// of a list, it is done only where a field is missing, since that may have been misspelt.
  void write_by_keys(const Shape& record, int index, int first_key, bool is_first, std::string_view tag = {}) {
    if (!lua_istable(lua_, index)) throw BadValue("expected a map");
    open_table(lua_, index);
    bool are_keys_checked = is_first;
    if (is_first) refuse_undeclared_keys(record, index);
    out_.map(record.parts.size() + (tag.empty() ? 0 : 1));
    if (!tag.empty()) out_.text("do").text(tag);
    const int top = lua_gettop(lua_);
    for (int key = first_key; const Shape& field : record.parts) {
      lua_pushvalue(lua_, key++);
      const int type = lua_rawget(lua_, index);
      if (type == LUA_TNIL && !std::exchange(are_keys_checked, true)) refuse_undeclared_keys(record, index);
      out_.text(field.key);
      name_errors([&] { return field.key; }, [&] { write(field, top + 1, type); });
      lua_settop(lua_, top);
    }
  }

  void refuse_undeclared_keys(const Shape& record, int table) const {
    bool has_undeclared = false;
    for (lua_pushnil(lua_); lua_next(lua_, table) != 0; lua_pop(lua_, 1))
      has_undeclared = has_undeclared || lua_type(lua_, -2) != LUA_TSTRING || !record.part(text_at(lua_, -2));
    if (!has_undeclared) return;
    // The keys are sorted, so that each run names the same one.
    for (const Key& key : sorted_keys(lua_, table)) {
      const auto* name = std::get_if<std::string_view>(&key);
      if (name && !record.part(*name))
        throw BadValue(std::string(*name) + ": not among the declared fields" + did_you_mean(*name, record.keys()));
    }
    throw BadValue("expected a map");
  }

  static void name_errors(const auto& make_name, const auto& write_part) {
    try {
      write_part();
    } catch (const BadValue& error) {
      const std::string_view rest = error.what();
      throw BadValue(make_name() + (rest.starts_with('[') ? "" : ": ") + std::string(rest));
    }
  }

  void write(const Shape& shape, int index, int type) {
    if (type == LUA_TNIL) return write_missing(out_, shape, options_.missing, Side::wire);
    switch (shape.form) {
      case Shape::Form::boolean:
        if (type != LUA_TBOOLEAN) throw BadValue("expected true or false");
        out_.boolean(lua_toboolean(lua_, index));
        break;
      case Shape::Form::integer: out_.integer(expect_within(whole_number(index, type), shape.min, shape.max)); break;
      case Shape::Form::seat: out_.integer(expect_within(whole_number(index, type), 1, options_.seats) - 1); break;
      case Shape::Form::real: write_real(out_, shape, finite_number(index, type)); break;
      case Shape::Form::text: out_.text(text(index, type)); break;
      case Shape::Form::choice: out_.text(shape.expect_choice(text(index, type))); break;
      case Shape::Form::optional: write_optional(shape.parts.front(), index, type); break;
      case Shape::Form::list: write_items(shape.parts.front(), index); break;
      case Shape::Form::record:
      case Shape::Form::variant: write_fields(shape, index);
    }
  }

  std::int64_t whole_number(int index, int type) const {
    int is_whole = 0;
    const lua_Integer number = lua_tointegerx(lua_, index, &is_whole);
    if (type != LUA_TNUMBER) throw BadValue("expected a whole number");
    if (is_whole == 0) throw BadValue("expected a whole number; use math.floor, or declare the field as a float");
    return number;
  }

  double finite_number(int index, int type) const {
    if (type != LUA_TNUMBER) throw BadValue("expected a number");
    const double number = lua_tonumber(lua_, index);
    if (!std::isfinite(number)) throw BadValue("expected a finite number");
    return number;
  }

  std::string_view text(int index, int type) const {
    if (type != LUA_TSTRING || !is_utf8(text_at(lua_, index))) throw BadValue("expected text");
    return text_at(lua_, index);
  }

  /// A script's lists cannot hold nil, so false stands for it.
  void write_optional(const Shape& held, int index, int type) {
    if (type == LUA_TBOOLEAN && !lua_toboolean(lua_, index) && held.form != Shape::Form::boolean) {
      out_.null();
    } else {
      write(held, index, type);
    }
  }

  void write_items(const Shape& item, int index) {
    if (!lua_istable(lua_, index)) throw BadValue("expected a list");
    luaL_checkstack(lua_, LUA_MINSTACK, nullptr);
    open_table(lua_, index);
    lua_Integer size = 0;
    for (lua_pushnil(lua_); lua_next(lua_, index) != 0; lua_pop(lua_, 1)) ++size;
    out_.list(size);
    const int first_key = lua_gettop(lua_) + 1;
    const bool has_records = item.form == Shape::Form::record;
    if (has_records) push_keys(item);
    const int slot = lua_gettop(lua_) + 1;
    for (lua_Integer place = 1; place <= size; ++place) {
      const int type = lua_rawgeti(lua_, index, place);
      if (type == LUA_TNIL) throw BadValue("expected a list, but there is a hole at [" + std::to_string(place) + "]");
      name_errors([&] { return "[" + std::to_string(place) + "]"; },
                  [&] {
                    if (has_records) return write_by_keys(item, slot, first_key, place == 1);
                    write(item, slot, type);
                  });
      if (encoded_.size() > max_value_bytes) throw BadValue("takes the whole above 256 KiB");
      lua_settop(lua_, slot - 1);
    }
    lua_settop(lua_, first_key - 1);
  }

  const std::string& encoded_;
  Writer out_;
  lua_State* lua_;
  const RecordOptions& options_;
};

}  // namespace

void write_record(std::string& out, lua_State* lua, int index, const Shape& record, std::string_view name,
                  const RecordOptions& options) {
  if (lua_isnoneornil(lua, index)) {
    lua_newtable(lua);
  } else {
    lua_pushvalue(lua, index);
  }
  try {
    RecordWriter(out, lua, options).write_fields(record, lua_gettop(lua), options.tag);
  } catch (const BadValue& error) {
    throw BadValue(std::string(name) + ": " + error.what());
  }
  lua_pop(lua, 1);
}

Data record_at(lua_State* lua, int index, const Shape& record, std::string_view name, const RecordOptions& options) {
  std::string& encoded = detail::scratch_buffer();
  write_record(encoded, lua, index, record, name, options);
  return Data(Node(encoded));
}

}  // namespace parlor::script
