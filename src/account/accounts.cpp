#include "account/accounts.h"

#include "base/text.h"
#include "store/name_table.h"
#include "store/player_tables.h"

namespace parlor::account {
namespace {

using store::Sql;

std::optional<Account> find_where(Sql& sql, const std::string& condition, store::Params params) {
  std::optional<Account> found;
  sql.each(
      "SELECT id, player, name, password_hash, session FROM parlor_accounts WHERE " + condition, params,
      [&](const store::Row& row) { found = {row.integer(0), row.text(1), row.text(2), row.text(3), row.integer(4)}; });
  return found;
}

}  // namespace

std::optional<Account> find_by_name(Sql& sql, const std::string& name) {
  return find_where(sql, "name_key = ? AND password_hash <> ''", {fold(name)});
}

std::optional<Account> find_by_id(Sql& sql, std::int64_t id) { return find_where(sql, "id = ?", {id}); }

std::optional<Account> find_by_player(Sql& sql, std::string_view player) {
  return find_where(sql, "player = ?", {player});
}

std::optional<Account> find_by_token(Sql& sql, std::string_view token_hash, Millis now) {
  return find_where(sql, "id = (SELECT account FROM parlor_tokens WHERE hash = ? AND expires_at > ?)",
                    {token_hash, now});
}

Account provide_for_guest(Sql& sql, const std::string& player, const std::string& name, Millis now) {
  store::note_activity(sql, player, now);
  if (std::optional<Account> known = find_by_player(sql, player)) return *known;
  const std::string name_key = '\t' + player;  // no name has a control character
  sql.run("INSERT INTO parlor_accounts (player, name, name_key, password_hash, created_at) VALUES (?, ?, ?, '', ?)",
          {player, name, name_key, now});
  return find_by_player(sql, player).value();
}

void rename_guest(Sql& sql, const std::string& player, const std::string& name) {
  sql.run("UPDATE parlor_accounts SET name = ? WHERE player = ?", {name, player});
  sql.run("UPDATE parlor_ratings SET name = ? WHERE player = ?", {name, player});
}

bool is_name_taken(Sql& sql, const std::string& name) {
  return find_by_name(sql, name) || store::is_name_taken(sql, store::account_names, name);
}

Account create(Sql& sql, const std::string& player, const std::string& name, const std::string& password_hash,
               Millis now) {
  const std::int64_t id = provide_for_guest(sql, player, name, now).id;
  rename_guest(sql, player, name);
  sql.run("UPDATE parlor_accounts SET name_key = ? WHERE id = ?", {fold(name), id});
  store::take_name(sql, store::account_names, name, player);
  set_password(sql, id, password_hash);

  sql.run("DELETE FROM parlor_guests WHERE player = ?", {player});
  return find_by_id(sql, id).value();
}

void set_password(Sql& sql, std::int64_t account, const std::string& password_hash) {
  sql.run("UPDATE parlor_accounts SET password_hash = ? WHERE id = ?", {password_hash, account});
  revoke_tokens(sql, account);
}

void set_session(Sql& sql, std::int64_t account, std::int64_t session) {
  sql.run("UPDATE parlor_accounts SET session = ? WHERE id = ?", {session, account});
}

void clear_session(Sql& sql, std::int64_t account, std::int64_t session) {
  sql.run("UPDATE parlor_accounts SET session = NULL WHERE id = ? AND session = ?", {account, session});
}

void add_token(Sql& sql, std::int64_t account, std::string_view token_hash, Millis expires_at) {
  std::vector<std::string> surplus;
  sql.each("SELECT hash FROM parlor_tokens WHERE account = ? ORDER BY expires_at DESC LIMIT 100 OFFSET 15", {account},
           [&](const store::Row& row) { surplus.push_back(row.text(0)); });
  for (const std::string& hash : surplus) revoke_token(sql, hash);
  sql.run("INSERT INTO parlor_tokens (hash, account, expires_at) VALUES (?, ?, ?)", {token_hash, account, expires_at});
}

void revoke_token(Sql& sql, std::string_view token_hash) {
  sql.run("DELETE FROM parlor_tokens WHERE hash = ?", {token_hash});
}

void revoke_tokens(Sql& sql, std::int64_t account) {
  sql.run("DELETE FROM parlor_tokens WHERE account = ?", {account});
}

}  // namespace parlor::account
