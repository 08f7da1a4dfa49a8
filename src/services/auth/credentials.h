#pragma once

#include <string>

#include "services/settings.h"

namespace parlor::services::auth {

inline constexpr int min_password_characters = 8;

Verdict check_new_password(std::string_view password, int least_characters = min_password_characters);

// These two are slow on purpose, so never call them on a loop. The hash names its own cost.
/// Returns an empty string if there is not enough memory.
std::string hash_password(std::string_view password, HashCost cost);
bool password_matches(const std::string& hash, std::string_view password);

/// Tokens are random, so a fast hash is enough.
std::string hash_token(std::string_view token);

}  // namespace parlor::services::auth
