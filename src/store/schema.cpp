#include "store/schema.h"

#include <fmt/format.h>

#include <array>
#include <vector>

#include "store/name_table.h"

namespace parlor::store {
namespace {

using Statements = std::vector<std::string_view>;

// A released migration is never edited. MySQL commits each CREATE by itself, so each statement must be safe to run
// again after a crash; for the same reason indexes are declared as UNIQUE inside their tables.
const Statements format_5{
    R"(CREATE TABLE IF NOT EXISTS parlor_rooms (
         room {key} PRIMARY KEY, game {key} NOT NULL, rules_version BIGINT NOT NULL,
         journal BIGINT NOT NULL, seq BIGINT NOT NULL, snapshot {blob} NOT NULL) {table})",
    R"(CREATE TABLE IF NOT EXISTS parlor_journal (
         journal BIGINT NOT NULL, seq BIGINT NOT NULL, input {blob} NOT NULL, frame {blob} NOT NULL,
         PRIMARY KEY (journal, seq)) {clustered})",
    R"(CREATE TABLE IF NOT EXISTS parlor_set_aside (
         room {key} NOT NULL, game {key} NOT NULL, rules_version BIGINT NOT NULL,
         journal BIGINT NOT NULL, seq BIGINT NOT NULL, snapshot {blob} NOT NULL, reason {blob} NOT NULL,
         PRIMARY KEY (journal, room)) {table})",
    R"(CREATE TABLE IF NOT EXISTS parlor_sessions (
         id {id}, account BIGINT, record {blob} NOT NULL, outcome {blob} NOT NULL) {table})",
    R"(CREATE TABLE IF NOT EXISTS parlor_accounts (
         id {serial}, player {key} NOT NULL UNIQUE, name {text} NOT NULL, name_key {key} NOT NULL UNIQUE,
         password_hash {key} NOT NULL, session BIGINT, created_at BIGINT NOT NULL) {table})",
    R"(CREATE TABLE IF NOT EXISTS parlor_tokens (
         hash {key} PRIMARY KEY, account BIGINT NOT NULL, expires_at BIGINT NOT NULL,
         UNIQUE (account, hash), UNIQUE (expires_at, hash)) {clustered})",
    R"(CREATE TABLE IF NOT EXISTS parlor_guests (
         player {key} PRIMARY KEY, active_at BIGINT NOT NULL, UNIQUE (active_at, player)) {clustered})",
    R"(CREATE TABLE IF NOT EXISTS parlor_stats (
         player {key} NOT NULL, game {key} NOT NULL, played BIGINT NOT NULL, won BIGINT NOT NULL,
         PRIMARY KEY (player, game)) {clustered})",
    R"(CREATE TABLE IF NOT EXISTS parlor_saves (
         player {key} NOT NULL, slot {key} NOT NULL, version BIGINT NOT NULL, data {blob} NOT NULL,
         PRIMARY KEY (player, slot)) {table})",
    R"(CREATE TABLE IF NOT EXISTS parlor_matches (
         journal {id}, id {key} NOT NULL UNIQUE, game {key} NOT NULL, rules_version BIGINT NOT NULL,
         finished_at BIGINT NOT NULL, summary {blob} NOT NULL, ending {blob} NOT NULL) {table})",
    R"(CREATE TABLE IF NOT EXISTS parlor_history (
         player {key} NOT NULL, journal BIGINT NOT NULL,
         PRIMARY KEY (player, journal), UNIQUE (journal, player)) {clustered})",
    R"(CREATE TABLE IF NOT EXISTS parlor_ratings (
         player {key} NOT NULL, game {key} NOT NULL, name {text} NOT NULL, mu BIGINT NOT NULL,
         sigma BIGINT NOT NULL, rating BIGINT NOT NULL, last_change BIGINT NOT NULL,
         PRIMARY KEY (player, game), UNIQUE (game, rating, player)) {clustered})",
    R"(CREATE TABLE IF NOT EXISTS parlor_rating_counts (
         game {key} NOT NULL, rating BIGINT NOT NULL, players BIGINT NOT NULL,
         PRIMARY KEY (game, rating)) {clustered})",
    R"(CREATE TABLE IF NOT EXISTS parlor_characters (
         id {serial}, player {key} NOT NULL, game {key} NOT NULL, name {text} NOT NULL, name_key {key} NOT NULL,
         room {key}, version BIGINT NOT NULL, data {blob} NOT NULL,
         UNIQUE (game, name_key), UNIQUE (player, id), UNIQUE (room, id)) {table})",
    R"(CREATE TABLE IF NOT EXISTS parlor_editions (edition {key} PRIMARY KEY, files {blob} NOT NULL) {table})",
    R"(CREATE TABLE IF NOT EXISTS parlor_places (player {key} PRIMARY KEY, room {key} NOT NULL) {clustered})",
    R"(CREATE TABLE IF NOT EXISTS parlor_deleted (
         player {key} PRIMARY KEY, deleted_at BIGINT NOT NULL, UNIQUE (deleted_at, player)) {clustered})",
    R"(CREATE TABLE IF NOT EXISTS parlor_records (
         player {key} NOT NULL, name {key} NOT NULL, data {blob} NOT NULL, PRIMARY KEY (player, name)) {table})",
    R"(CREATE TABLE IF NOT EXISTS parlor_own_tables (statement {key} PRIMARY KEY) {clustered})",
    R"(CREATE TABLE IF NOT EXISTS parlor_cluster (
         id {id}, protocol BIGINT NOT NULL, first_id BIGINT NOT NULL, map {blob} NOT NULL) {table})",
    R"(CREATE TABLE IF NOT EXISTS parlor_fences (epoch {id}, batch BIGINT NOT NULL) {table})",
    R"(CREATE TABLE IF NOT EXISTS parlor_stints (
         session {id}, node BIGINT NOT NULL, stint BIGINT NOT NULL, room {key}, last_call BIGINT,
         outcome {blob} NOT NULL, orphaned_at BIGINT, UNIQUE (room, session),
         UNIQUE (orphaned_at, node, session)) {table})",
    R"(CREATE TABLE IF NOT EXISTS parlor_bans (
         player {key} PRIMARY KEY, reason {text} NOT NULL, banned_at BIGINT NOT NULL) {table})",
};

const Statements format_6{
    R"(CREATE TABLE IF NOT EXISTS parlor_name_keys (
         scope {key} NOT NULL, name_key {key} NOT NULL, look {key} NOT NULL, player {key} NOT NULL,
         PRIMARY KEY (scope, look, name_key), UNIQUE (player, scope, name_key, look)) {clustered})",
    R"(CREATE TABLE IF NOT EXISTS parlor_save_versions (player {key} PRIMARY KEY, highest BIGINT NOT NULL) {clustered})",
    R"(CREATE TABLE IF NOT EXISTS parlor_lineups (
         player {key} NOT NULL, lineup {key} NOT NULL, journal BIGINT NOT NULL, finished_at BIGINT NOT NULL,
         PRIMARY KEY (player, lineup, journal), UNIQUE (finished_at, journal, player)) {clustered})",
    R"(CREATE TABLE IF NOT EXISTS parlor_missed_results (
         player {key} NOT NULL, journal BIGINT NOT NULL,
         PRIMARY KEY (player, journal), UNIQUE (journal, player)) {clustered})",
    R"(CREATE TABLE IF NOT EXISTS parlor_edition_leases (
         edition {key} PRIMARY KEY, kept_until BIGINT NOT NULL) {clustered})",
    "REPLACE INTO parlor_edition_leases (edition, kept_until) SELECT edition, 0 FROM parlor_editions",
};

struct Migration {
  int format;
  const Statements& statements;
  void (*fill)(Sql&) = nullptr;
};

const std::array migrations{Migration{5, format_5}, Migration{6, format_6, add_keys_of_all_names}};

/// Keys are binary in MySQL, whose text collations ignore trailing spaces.
void define(Sql& sql, std::string_view statement) {
  const auto either = [&](const char* sqlite, const char* mysql) {
    return sql.engine() == Engine::sqlite ? sqlite : mysql;
  };
  constexpr const char* innodb = "ENGINE = InnoDB CHARACTER SET utf8mb4";
  sql.run(
      fmt::format(fmt::runtime(statement), fmt::arg("key", either("TEXT", "VARBINARY(255)")),
                  fmt::arg("text", either("TEXT", "VARCHAR(255)")), fmt::arg("blob", either("BLOB", "LONGBLOB")),
                  fmt::arg("id", either("INTEGER PRIMARY KEY", "BIGINT PRIMARY KEY")),
                  fmt::arg("serial", either("INTEGER PRIMARY KEY AUTOINCREMENT", "BIGINT PRIMARY KEY AUTO_INCREMENT")),
                  fmt::arg("table", either("", innodb)), fmt::arg("clustered", either("WITHOUT ROWID", innodb))));
}

}  // namespace

std::int64_t format_of(Sql& sql) {
  const std::int64_t format = sql.number("SELECT format FROM parlor_server").value_or(0);
  if (format > newest_format()) {
    throw SqlError(fmt::format("the database is from a newer Parlor: its format is {}, and this one reads up to {}",
                               format, newest_format()));
  }
  return format;
}

int newest_format() { return migrations.back().format; }

void migrate(Sql& sql, int up_to) {
  define(sql, R"(CREATE TABLE IF NOT EXISTS parlor_server (
                   id {id}, format BIGINT NOT NULL, epoch BIGINT NOT NULL, batch BIGINT NOT NULL) {table})");
  if (!sql.number("SELECT id FROM parlor_server")) sql.run("INSERT INTO parlor_server VALUES (1, 0, 0, 0)");
  for (const auto& [format, statements, fill] : migrations) {
    if (format <= format_of(sql) || format > up_to) continue;
    Transaction transaction(sql, Access::write);
    for (const std::string_view statement : statements) define(sql, statement);
    if (fill) fill(sql);
    sql.run("UPDATE parlor_server SET format = ?", {format});

    transaction.commit();
  }
}

bool has_tables(Sql& sql) {
  const char* query = sql.engine() == Engine::sqlite ? "SELECT 1 FROM sqlite_master WHERE name = 'parlor_server'"
                                                     : "SHOW TABLES LIKE 'parlor\\_server'";
  return sql.number(query) && format_of(sql) > 0;
}

void expect_newest_format(Sql& sql) {
  if (format_of(sql) < newest_format()) throw SqlError("the database has an older format; `parlor serve` upgrades it");
}

}  // namespace parlor::store
