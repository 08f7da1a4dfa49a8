#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string_view>

namespace parlor {

/// The version of a game's client. Its parts are compared as numbers, so 1.10 is newer than 1.9.
using ClientVersion = std::array<std::uint64_t, 4>;

/// Reads up to four numbers with dots between them. A "v" before them, and anything after them, are ignored.
std::optional<ClientVersion> read_client_version(std::string_view text);

}  // namespace parlor
