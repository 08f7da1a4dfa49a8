#pragma once

#include <algorithm>
#include <map>

#include "parlor/game.h"

namespace parlor::services {

inline constexpr Millis day_ms = 86'400'000;

struct HashCost {
  std::size_t memory_bytes = 19 << 20;  // With two passes, this is OWASP's figure for Argon2id.
  unsigned passes = 2;
};

/// How many of each one address may have in a minute.
struct QuotaSettings {
  std::int64_t guests = 300;
  std::int64_t logins = 300;
  std::int64_t rooms = 600;
};

/// What an author's handlers can reach outside the server.
struct BackendSettings {
  std::vector<std::string> origins{};
  std::map<std::string, std::string, std::less<>> secrets{};

  bool allows(const std::string& origin) const { return std::ranges::count(origins, origin) > 0; }
};

struct Settings {
  Millis token_lifetime_ms = 30 * day_ms;
  Millis retention_ms = 90 * day_ms;
  Millis bots_after_ms = 5000;
  Millis start_after_ms = 3000;
  HashCost hash_cost{};
  QuotaSettings quotas{};
  BackendSettings backend{};
  std::string min_client_version{};
  bool stores_rooms = true;
};

}  // namespace parlor::services
