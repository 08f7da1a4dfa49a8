#pragma once

#include <vector>

#include "parlor/data.h"
#include "script/library/order.h"

namespace parlor::script {

inline constexpr int max_table_depth = 32;

/// Writes a Lua value as MessagePack. A subclass says which tables it takes, and how it writes them.
class Encoder {
 public:
  struct Limit {
    std::size_t bytes;
    const char* text;
  };

  Encoder(lua_State* lua, Limit limit) : lua_(lua), limit_(limit) {}

  /// Throws BadValue with the path to the field, which starts with `name`.
  Data encode_at(int index, std::string_view name);

 protected:
  struct Place {
    Key key;
    int depth = 0;
    std::size_t parent = 0;  // This is the number of a table.
  };

  ~Encoder() = default;

  /// The table is on top of the stack, and may be replaced there. Tables are numbered as they are met.
  virtual void write_table(const Place& place, std::size_t number) = 0;

  /// Writes the value of this key in the opened table on top of the stack.
  void write_field(const Key& key, std::size_t table);
  void write_string(std::string_view text);
  /// Returns the keys of the opened table on top of the stack.
  std::vector<Key> keys_of(const Place& place) const;
  std::string path_of_table(std::size_t number) const { return path_to(tables_[number]); }
  [[noreturn]] void refuse(const Place& place, const std::string& cause) const;

  lua_State* lua() const { return lua_; }
  Writer& out() { return out_; }

 private:
  void pop_value(const Place& place);
  void write_number(const Place& place);
  std::string path_to(const Place& place) const;

  lua_State* lua_;
  Limit limit_;
  std::string encoded_;
  Writer out_{encoded_};
  std::vector<Place> tables_;
};

}  // namespace parlor::script
