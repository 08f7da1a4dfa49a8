#include "store/player_tables.h"

#include "store/rating_tables.h"
#include "store/room_tables.h"

namespace parlor::store {

namespace {

bool has_session(Sql& sql, std::string_view player) {
  return sql
      .number("SELECT 1 FROM parlor_accounts a JOIN parlor_sessions s ON s.id = a.session WHERE a.player = ?", {player})
      .has_value();
}

}  // namespace

void record_match(Sql& sql, const StoredMatch& match, const std::vector<Participant>& participants) {
  sql.put(
      "REPLACE INTO parlor_matches (journal, id, game, rules_version, finished_at, summary, ending) VALUES (?, ?, ?, "
      "?, ?, ?, ?)",
      {match.journal, match.id, match.game, match.rules_version, match.finished_at, Blob{match.sealed_summary},
       Blob{match.sealed_ending}});
  for (const auto& [player, name, side_won, quit, excused] : participants) {
    if (was_deleted(sql, player)) continue;
    sql.put("REPLACE INTO parlor_history (player, journal) VALUES (?, ?)", {player, match.journal});
    if (!excused) add_counts(sql, player, match.game, {.played = 1, .won = side_won && !quit ? 1 : 0});
    note_activity(sql, player, match.finished_at);
  }
}

std::optional<StoredMatch> find_match(Sql& sql, std::string_view id) {
  std::optional<StoredMatch> match;
  sql.each("SELECT journal, id, game, rules_version, finished_at, summary, ending FROM parlor_matches WHERE id = ?",
           {id}, [&](const Row& row) {
             match = {row.integer(0), row.text(1), row.text(2), row.integer(3),
                      row.integer(4), row.text(5), row.text(6)};
           });
  return match;
}

void add_missed_result(Sql& sql, std::string_view player, std::string_view match) {
  if (was_deleted(sql, player)) return;
  sql.run("REPLACE INTO parlor_missed_results (player, journal) SELECT ?, journal FROM parlor_matches WHERE id = ?",
          {player, match});
}

std::vector<std::string> find_missed_results(Sql& sql, std::string_view player) {
  std::vector<std::string> summaries;
  sql.each(
      "SELECT m.summary FROM parlor_missed_results r JOIN parlor_matches m ON m.journal = r.journal "
      "WHERE r.player = ? ORDER BY r.journal DESC LIMIT 16",
      {player}, [&](const Row& row) { summaries.insert(summaries.begin(), row.text(0)); });
  return summaries;
}

void delete_missed_result(Sql& sql, std::string_view player, std::string_view match) {
  sql.run(
      "DELETE FROM parlor_missed_results WHERE player = ? AND journal = (SELECT journal FROM parlor_matches WHERE id = "
      "?)",
      {player, match});
}

Counts find_counts(Sql& sql, std::string_view player, std::string_view game) {
  Counts counts;
  sql.each("SELECT played, won FROM parlor_stats WHERE player = ? AND game = ?", {player, game},
           [&](const Row& row) { counts = {row.integer(0), row.integer(1)}; });
  return counts;
}

void add_counts(Sql& sql, std::string_view player, std::string_view game, Counts more) {
  const Params values{more.played, more.won, player, game};
  if (sql.run("UPDATE parlor_stats SET played = played + ?, won = won + ? WHERE player = ? AND game = ?", values) ==
      0) {
    sql.run("INSERT INTO parlor_stats (played, won, player, game) VALUES (?, ?, ?, ?)", values);
  }
}

bool is_registered(Sql& sql, std::string_view player) {
  return sql.number("SELECT id FROM parlor_accounts WHERE player = ? AND password_hash <> ''", {player}).has_value();
}

bool player_exists(Sql& sql, std::string_view player) {
  return sql.number("SELECT 1 FROM parlor_guests WHERE player = ?", {player}) || is_registered(sql, player);
}

void note_activity(Sql& sql, std::string_view player, Millis now) {
  if (is_registered(sql, player)) return;
  sql.put("REPLACE INTO parlor_guests (player, active_at) VALUES (?, ?)", {player, now});
}

void delete_player_data(Sql& sql, std::string_view player) {
  delete_ratings(sql, player);
  sql.run("DELETE FROM parlor_tokens WHERE account = (SELECT id FROM parlor_accounts WHERE player = ?)", {player});
  for (const std::string table :
       {"parlor_stats", "parlor_saves", "parlor_records", "parlor_characters", "parlor_history", "parlor_guests",
        "parlor_places", "parlor_accounts", "parlor_bans", "parlor_name_keys", "parlor_save_versions", "parlor_lineups",
        "parlor_missed_results"}) {
    sql.run("DELETE FROM " + table + " WHERE player = ?", {player});
  }
}

void note_deletion(Sql& sql, std::string_view player, Millis now) {
  sql.run("REPLACE INTO parlor_deleted (player, deleted_at) VALUES (?, ?)", {player, now});
}

bool was_deleted(Sql& sql, std::string_view player) {
  return sql.number("SELECT deleted_at FROM parlor_deleted WHERE player = ?", {player}).has_value();
}

void note_place(Sql& sql, std::string_view player, std::string_view room) {
  sql.run("REPLACE INTO parlor_places (player, room) SELECT player, ? FROM parlor_accounts WHERE player = ?",
          {room, player});
}

std::optional<std::string> find_place(Sql& sql, std::string_view player) {
  std::optional<std::string> room;
  sql.each("SELECT room FROM parlor_places WHERE player = ?", {player}, [&](const Row& row) { room = row.text(0); });
  return room;
}

bool trim(Sql& sql, Millis now, Millis retention) {
  constexpr std::int64_t batch = 100;  // moves wait behind this transaction
  std::vector<std::int64_t> journals;
  // Journals are numbered as their matches begin, which is near enough the order of their ends.
  sql.each("SELECT journal, finished_at FROM parlor_matches ORDER BY journal LIMIT ?", {batch}, [&](const Row& row) {
    if (row.integer(1) < now - retention) journals.push_back(row.integer(0));
  });
  for (const std::int64_t journal : journals) {
    sql.run("DELETE FROM parlor_matches WHERE journal = ?", {journal});
    sql.run("DELETE FROM parlor_history WHERE journal = ?", {journal});
    sql.run("DELETE FROM parlor_missed_results WHERE journal = ?", {journal});
    delete_journal(sql, journal);
  }

  const auto keys = [&](std::string_view query, Millis before) {
    std::vector<std::string> found;
    sql.each(query, {before, batch}, [&](const Row& row) { found.push_back(row.text(0)); });
    return found;
  };
  const auto guests = keys("SELECT player FROM parlor_guests WHERE active_at < ? LIMIT ?", now - retention);
  for (const std::string& guest : guests) {
    if (has_session(sql, guest)) {
      note_activity(sql, guest, now);
    } else {
      delete_player_data(sql, guest);
    }
  }
  const auto tokens = keys("SELECT hash FROM parlor_tokens WHERE expires_at < ? LIMIT ?", now);
  for (const std::string& hash : tokens) sql.run("DELETE FROM parlor_tokens WHERE hash = ?", {hash});
  const auto deleted = keys("SELECT player FROM parlor_deleted WHERE deleted_at < ? LIMIT ?", now - retention);
  for (const std::string& player : deleted) sql.run("DELETE FROM parlor_deleted WHERE player = ?", {player});

  return trim_lineups(sql, now) || !journals.empty() || !guests.empty() || !tokens.empty() || !deleted.empty();
}

}  // namespace parlor::store
