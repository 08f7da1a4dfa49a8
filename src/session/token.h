#pragma once

#include <array>
#include <cstdint>
#include <string>
#include <string_view>

#include "parlor/fields.h"

namespace parlor::session {

/// The hash of a session's token, which is all that the server keeps of it.
struct TokenHash {
  std::uint64_t id = 0;  // It names the session, and is not secret.
  std::array<std::uint8_t, 24> proof{};

  static TokenHash of(std::string_view token);
  bool operator==(const TokenHash&) const = default;
};
PARLOR_FIELDS(TokenHash, id, proof)

}  // namespace parlor::session
