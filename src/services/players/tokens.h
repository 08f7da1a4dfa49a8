// The saved tokens of accounts, by their hashes.
#pragma once

#include "services/players/accounts.h"

namespace parlor::services::players {

std::optional<Account> find_by_token(store::Sql& sql, std::string_view token_hash, Millis now);

/// An account keeps its newest 16 tokens.
void add_token(store::Sql& sql, std::int64_t account, std::string_view token_hash, Millis expires_at);
void revoke_token(store::Sql& sql, std::string_view token_hash);
void revoke_tokens(store::Sql& sql, std::int64_t account);

/// Deletes a few, and returns whether there may be more.
bool delete_expired_tokens(store::Sql& sql, Millis now);

}  // namespace parlor::services::players
