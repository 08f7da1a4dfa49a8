// The part of MS-NRBF, the format of .NET's BinaryFormatter, that the Gomoku clients use: one object whose members
// are bools, 32-bit integers, strings and enums. A class name is only text here; nothing is ever created from one.
#pragma once

#include <cstdint>
#include <optional>
#include <stdexcept>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

namespace parlor::dialects::gomoku {

// Input that breaks the protocol. The message holds none of the input's text, so it is safe to log.
struct Malformed : std::runtime_error {
  using std::runtime_error::runtime_error;
};

namespace nrbf {

inline constexpr int max_members = 16;

// A .NET string may be null.
using String = std::optional<std::string_view>;

struct Enum {
  std::string_view class_name;
  std::int32_t value = 0;
};

using Value = std::variant<bool, std::int32_t, String, Enum>;

struct Member {
  std::string_view name;
  Value value;
};

struct Object {
  std::string_view assembly;
  std::string_view class_name;
  std::vector<Member> members;
};

// The result points into `stream`, and all of its text is valid UTF-8. Throws Malformed.
Object read(std::string_view stream);

// Appends exactly the bytes that BinaryFormatter writes for `object`, so that every client can read them.
void write(const Object& object, std::string& out);

}  // namespace nrbf
}  // namespace parlor::dialects::gomoku
