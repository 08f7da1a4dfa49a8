// The stored sessions. These statements also read parlor_accounts, because an account has one session at a time.
#pragma once

#include "parlor/fields.h"
#include "store/sql.h"

namespace parlor::store {

/// A session as it is while one of its calls runs. Whoever commits that call's effect stores this with the call's
/// outcome in the same transaction, which is what makes a call take effect once across a crash.
struct Receipt {
  std::int64_t session = 0;
  std::optional<std::int64_t> account;
  Data record;
};
PARLOR_FIELDS(Receipt, session, account, record)

struct StoredSession {
  std::int64_t id = 0;
  std::string sealed_record;
  std::string sealed_outcome;
};

/// `outcome` is null if there is none to add to the record's own.
void put_session(Sql& sql, const Receipt& receipt, const Data& outcome);
void delete_session(Sql& sql, std::int64_t id);

/// Returns nothing if a later login has replaced the session.
std::optional<StoredSession> find_session(Sql& sql, std::int64_t id);
/// Returns the sessions that have no epoch, which are a lone server's. It deletes those that a login has replaced.
std::vector<StoredSession> load_sessions_without_epoch(Sql& sql);
/// Returns the sessions of a node whose account has since logged in elsewhere.
std::vector<std::int64_t> find_replaced_sessions(Sql& sql, std::int64_t node);

/// Notes the room that a player with an account has last entered. A login looks for the player's seat there.
void note_place(Sql& sql, std::string_view player, std::string_view room);
std::optional<std::string> find_place(Sql& sql, std::string_view player);

}  // namespace parlor::store
