#pragma once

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

struct Settings {
  Millis token_lifetime_ms = 30 * day_ms;
  Millis retention_ms = 90 * day_ms;
  Millis bots_after_ms = 5000;
  HashCost hash_cost{};
  QuotaSettings quotas{};
};

}  // namespace parlor::services
