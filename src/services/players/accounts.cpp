#include "services/players/accounts.h"

#include "base/text.h"
#include "services/players/names.h"
#include "services/players/players.h"
#include "services/players/tokens.h"

namespace parlor::services::players {
namespace {

using store::Sql;

const store::Table guest_names_table{"parlor_guest_names", {"player"}, {"name_key"}};

std::optional<Account> find_where(Sql& sql, const std::string& condition, store::Params params) {
  std::optional<Account> found;
  sql.each(
      "SELECT id, player, name, password_hash, session FROM parlor_accounts WHERE " + condition, params,
      [&](const store::Row& row) { found = {row.integer(0), row.text(1), row.text(2), row.text(3), row.integer(4)}; });
  return found;
}

/// The key of a guest's account is not its name, so this table is what lets an operator find the guest.
void note_guest_name(Sql& sql, std::string_view player, std::string_view name) {
  constexpr std::size_t max_key_bytes = 255;
  sql.upsert(guest_names_table, {player, fold(std::string(name)).substr(0, max_key_bytes)});
}

}  // namespace

std::optional<Account> find_by_name(Sql& sql, const std::string& name) {
  return find_where(sql, "name_key = ? AND password_hash <> ''", {fold(name)});
}

std::optional<Account> find_by_id(Sql& sql, std::int64_t id) { return find_where(sql, "id = ?", {id}); }

std::optional<Account> find_by_player(Sql& sql, std::string_view player) {
  return find_where(sql, "player = ?", {player});
}

Account provide_for_guest(Sql& sql, const std::string& player, const std::string& name, Millis now) {
  note_activity(sql, player, now);
  if (std::optional<Account> known = find_by_player(sql, player)) return *known;
  const std::string name_key = '\t' + player;  // No name has a control character.
  sql.run("INSERT INTO parlor_accounts (player, name, name_key, password_hash, created_at) VALUES (?, ?, ?, '', ?)",
          {player, name, name_key, now});
  note_guest_name(sql, player, name);
  return find_by_player(sql, player).value();
}

Account register_player(Sql& sql, const std::string& player, const std::string& name, const std::string& password_hash,
                        Millis now) {
  const std::int64_t id = provide_for_guest(sql, player, name, now).id;
  sql.run("UPDATE parlor_accounts SET name = ?, name_key = ? WHERE id = ?", {name, fold(name), id});
  take_name(sql, account_names, name, player);
  set_password(sql, id, password_hash);
  sql.run("DELETE FROM parlor_guests WHERE player = ?", {player});
  sql.run("DELETE FROM parlor_guest_names WHERE player = ?", {player});
  return find_by_id(sql, id).value();
}

void set_name(Sql& sql, std::string_view player, std::string_view name) {
  const bool has_account = sql.run("UPDATE parlor_accounts SET name = ? WHERE player = ?", {name, player}) > 0;
  if (has_account && !is_registered(sql, player)) note_guest_name(sql, player, name);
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

}  // namespace parlor::services::players
