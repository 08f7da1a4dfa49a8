// A guest who has a token or a ban has an account too, with no password, and no name to log in by. Lock the player
// before changing its account.
#pragma once

#include "parlor/game.h"
#include "store/sql.h"

namespace parlor::services::players {

struct Account {
  std::int64_t id = 0;
  std::string player;
  std::string name;
  std::string password_hash;
  std::int64_t session = 0;  // This is the session that is logged in, or was last. It is 0 if there is none.

  bool is_guest() const { return password_hash.empty(); }
};

std::optional<Account> find_by_name(store::Sql& sql, const std::string& name);
std::optional<Account> find_by_id(store::Sql& sql, std::int64_t id);
std::optional<Account> find_by_player(store::Sql& sql, std::string_view player);

/// Returns the guest's account, which it makes if there is none.
Account provide_for_guest(store::Sql& sql, const std::string& player, const std::string& name, Millis now);
/// The name must be free. Whatever `player` did as a guest now belongs to the account.
Account register_player(store::Sql& sql, const std::string& player, const std::string& name,
                        const std::string& password_hash, Millis now);

void set_name(store::Sql& sql, std::string_view player, std::string_view name);
/// It revokes every saved token too.
void set_password(store::Sql& sql, std::int64_t account, const std::string& password_hash);
void set_session(store::Sql& sql, std::int64_t account, std::int64_t session);
void clear_session(store::Sql& sql, std::int64_t account, std::int64_t session);

}  // namespace parlor::services::players
