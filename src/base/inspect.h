#pragma once

#include <optional>
#include <string_view>

namespace parlor {

inline constexpr int max_nesting = 64;

struct Flaw {
  /// If true, the bytes are one MessagePack value, so a Node may walk them, but Parlor does not support that value.
  bool readable;
  std::string_view cause;
};

/// All bytes from outside must pass this check, because Node trusts what it is given.
std::optional<Flaw> inspect(std::string_view encoded);
/// This is a weaker check, for bytes that Parlor has written itself. It does not limit the nesting, because a game's
/// state has no such limit.
bool is_one_value(std::string_view encoded);

}  // namespace parlor
