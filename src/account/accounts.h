// Accounts and their saved tokens. A guest who has a token or a ban has an account too, with no password, and no name
// to log in by. These run inside a transaction, off the loops.
#pragma once

#include "parlor/game.h"
#include "store/sql.h"

namespace parlor::account {

struct Account {
  std::int64_t id = 0;
  std::string player;
  std::string name;
  std::string password_hash;
  std::int64_t session = 0;  // the one that is logged in, or was last; 0 if none

  bool is_guest() const { return password_hash.empty(); }
};

std::optional<Account> find_by_name(store::Sql& sql, const std::string& name);
std::optional<Account> find_by_id(store::Sql& sql, std::int64_t id);
std::optional<Account> find_by_player(store::Sql& sql, std::string_view player);
std::optional<Account> find_by_token(store::Sql& sql, std::string_view token_hash, Millis now);

/// Makes one if the player has none.
Account provide_for_guest(store::Sql& sql, const std::string& player, const std::string& name, Millis now);
void rename_guest(store::Sql& sql, const std::string& player, const std::string& name);

/// Whether an account has that name, or one that could be taken for it.
bool is_name_taken(store::Sql& sql, const std::string& name);
/// The name must be free. Whatever `player` did as a guest now belongs to the account, but for its tokens.
Account create(store::Sql& sql, const std::string& player, const std::string& name, const std::string& password_hash,
               Millis now);
/// Revokes every saved token too.
void set_password(store::Sql& sql, std::int64_t account, const std::string& password_hash);

void set_session(store::Sql& sql, std::int64_t account, std::int64_t session);
void clear_session(store::Sql& sql, std::int64_t account, std::int64_t session);

/// An account keeps its newest 16 tokens.
void add_token(store::Sql& sql, std::int64_t account, std::string_view token_hash, Millis expires_at);
void revoke_token(store::Sql& sql, std::string_view token_hash);
void revoke_tokens(store::Sql& sql, std::int64_t account);

}  // namespace parlor::account
