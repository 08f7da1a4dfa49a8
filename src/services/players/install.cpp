#include "services/players/names.h"
#include "services/players/players.h"
#include "services/players/tokens.h"
#include "services/registry.h"

namespace parlor::services::players {
namespace {

constexpr std::int64_t rows_in_a_sweep = 100;

/// Format 5 had no keys of names. Its names all stay, even those that look alike.
void add_account_names(store::Sql& sql) {
  std::vector<Player> accounts;
  sql.each("SELECT player, name FROM parlor_accounts", {},
           [&](const store::Row& row) { accounts.push_back({row.text(0), row.text(1)}); });
  for (const Player& who : accounts) take_name(sql, account_names, who.name, who.player);
}

void add_guest_names(store::Sql& sql) {
  std::vector<Player> guests;
  sql.each("SELECT player, name FROM parlor_accounts WHERE password_hash = ''", {},
           [&](const store::Row& row) { guests.push_back({row.text(0), row.text(1)}); });
  for (const Player& who : guests) set_name(sql, who.player, who.name);
}

void delete_account(store::Sql& sql, std::string_view player) {
  sql.run("DELETE FROM parlor_tokens WHERE account = (SELECT id FROM parlor_accounts WHERE player = ?)", {player});
  sql.run("DELETE FROM parlor_accounts WHERE player = ?", {player});
}

bool has_session(store::Sql& sql, std::string_view player) {
  return sql
      .number("SELECT 1 FROM parlor_accounts a JOIN parlor_sessions s ON s.id = a.session WHERE a.player = ?", {player})
      .has_value();
}

bool delete_expired_guests(const Registry& registry, store::Sql& sql, Millis now) {
  const Millis before = now - registry.settings.retention_ms;
  const std::vector<std::string> guests =
      sql.texts("SELECT player FROM parlor_guests WHERE active_at < ? LIMIT ?", {before, rows_in_a_sweep});
  // A slow handler may have one of these locks, and nothing that others need must be held while this waits for it.
  for (const std::string& guest : guests) sql.lock_for_long(records_lock_of(guest));
  for (const std::string& guest : guests) {
    // The guest may have come back or registered before it was locked.
    lock_player(sql, guest);
    if (!sql.number("SELECT 1 FROM parlor_guests WHERE player = ? AND active_at < ?", {guest, before})) continue;
    if (is_registered(sql, guest)) {
      sql.run("DELETE FROM parlor_guests WHERE player = ?", {guest});
    } else if (registry.keeps_guest(sql, guest)) {
      note_activity(sql, guest, now);
    } else {
      registry.delete_player(sql, guest);
    }
  }
  return !guests.empty();
}

bool forget_deleted_players(const Registry& registry, store::Sql& sql, Millis now) {
  const std::vector<std::string> deleted = sql.texts("SELECT player FROM parlor_deleted WHERE deleted_at < ? LIMIT ?",
                                                     {now - registry.settings.retention_ms, rows_in_a_sweep});
  for (const std::string& player : deleted) sql.run("DELETE FROM parlor_deleted WHERE player = ?", {player});
  return !deleted.empty();
}

/// A guest who can come back is kept for the whole retention time from the end of its visit.
void note_end_of_visit(LoopContext& context, const session::Session& session) {
  const std::optional<session::Identity>& self = session.identity();
  if (!self || !self->who.guest || !self->account || session.evicted()) return;
  const auto work = [player = self->who.player, now = context.loop.unix_time()](store::Sql& sql) {
    note_activity(sql, player, now);
  };
  context.db.run(store::Lane::service, work, [](bool) {});
}

}  // namespace

void install(Registry& registry) {
  registry.schema.add(5, {
                             R"(CREATE TABLE IF NOT EXISTS parlor_accounts (
         id {serial}, player {key} NOT NULL UNIQUE, name {text} NOT NULL, name_key {key} NOT NULL UNIQUE,
         password_hash {key} NOT NULL, session BIGINT, created_at BIGINT NOT NULL) {table})",
                             R"(CREATE TABLE IF NOT EXISTS parlor_tokens (
         hash {key} PRIMARY KEY, account BIGINT NOT NULL, expires_at BIGINT NOT NULL,
         UNIQUE (account, hash), UNIQUE (expires_at, hash)) {clustered})",
                             R"(CREATE TABLE IF NOT EXISTS parlor_guests (
         player {key} PRIMARY KEY, active_at BIGINT NOT NULL, UNIQUE (active_at, player)) {clustered})",
                             R"(CREATE TABLE IF NOT EXISTS parlor_deleted (
         player {key} PRIMARY KEY, deleted_at BIGINT NOT NULL, UNIQUE (deleted_at, player)) {clustered})",
                         });
  registry.schema.add(6,
                      {
                          R"(CREATE TABLE IF NOT EXISTS parlor_name_keys (
         scope {key} NOT NULL, name_key {key} NOT NULL, look {key} NOT NULL, player {key} NOT NULL,
         PRIMARY KEY (scope, look, name_key), UNIQUE (player, scope, name_key, look)) {clustered})",
                      },
                      add_account_names);
  registry.schema.add(8,
                      {
                          R"(CREATE TABLE IF NOT EXISTS parlor_guest_names (
         player {key} PRIMARY KEY, name_key {key} NOT NULL, UNIQUE (name_key, player)) {clustered})",
                      },
                      add_guest_names);

  registry.keep_guest_if(has_session);
  registry.on_delete_player(delete_account);
  for (const char* table : {"parlor_guests", "parlor_guest_names", "parlor_name_keys", "parlor_places"})
    registry.delete_with_player(table);

  registry.on_sweep(std::bind_front(delete_expired_guests, std::cref(registry)));
  registry.on_sweep(std::bind_front(forget_deleted_players, std::cref(registry)));
  registry.on_sweep(delete_expired_tokens);
  registry.on_loop_start(
      [](LoopContext& context) { context.sessions.on_end(std::bind_front(note_end_of_visit, std::ref(context))); });
}

}  // namespace parlor::services::players
