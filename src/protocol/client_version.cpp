#include "protocol/client_version.h"

#include <charconv>

namespace parlor {

std::optional<ClientVersion> read_client_version(std::string_view text) {
  if (text.starts_with('v') || text.starts_with('V')) text.remove_prefix(1);
  std::optional<ClientVersion> version;
  ClientVersion parts{};
  for (std::uint64_t& part : parts) {
    const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), part);
    if (error != std::errc()) break;
    version = parts;
    text.remove_prefix(end - text.data());
    if (!text.starts_with('.')) break;
    text.remove_prefix(1);
  }
  return version;
}

}  // namespace parlor
