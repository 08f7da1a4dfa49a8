#include "author/storage.h"

#include <algorithm>
#include <boost/algorithm/string/predicate.hpp>
#include <boost/algorithm/string/trim.hpp>

#include "base/text.h"
#include "store/player_tables.h"
#include "store/sealed.h"

namespace parlor::author {
namespace {

constexpr std::size_t max_key_bytes = 128;
constexpr std::size_t max_record_bytes = 64 << 10;
constexpr std::int64_t max_records_a_player = 1024;
constexpr std::int64_t max_bytes_a_player = 1 << 20;
constexpr std::size_t max_rows_bytes = 1 << 20;

store::Param param_of(const Data& value) {
  const Node node = value.node();
  switch (node.kind()) {
    case Kind::null: return std::optional<std::int64_t>();
    case Kind::boolean: return std::int64_t{node.boolean()};
    case Kind::integer: return node.integer();
    case Kind::real: return store::Real{node.number()};
    case Kind::text: return node.text();
    case Kind::bytes: return store::Blob{node.bytes()};
    default: throw BadValue("a value in SQL is a number, a text, a truth or null");
  }
}

/// Against mistakes. An author's code is trusted with the database.
void expect_harmless(std::string_view statement) {
  if (boost::icontains(statement, "rollback"))
    throw BadValue("ROLLBACK would undo other players' moves; refuse instead");
  if (boost::icontains(statement, "parlor_")) throw BadValue("names that start with parlor_ are Parlor's own");
}

/// A MariaDB table would otherwise take its database's character set, which is often Latin-1.
std::string for_any_text(store::Engine engine, const std::string& statement) {
  const std::string bare = boost::trim_copy_if(statement, boost::is_any_of(" \t\r\n;"));
  const bool is_plain_table =
      boost::istarts_with(bare, "create table") && bare.ends_with(')') && !boost::icontains(bare, "select ");
  return engine == store::Engine::mysql && is_plain_table ? bare + " CHARSET utf8mb4 COLLATE utf8mb4_bin" : statement;
}

/// Parlor cannot see an author's rows, so it goes by the values, and takes all but an UPDATE or a DELETE to add them.
void count_change(store::Sql& sql, std::string_view statement, const std::vector<Data>& values) {
  std::size_t bytes = 1;
  for (const Data& value : values) bytes += value.size();
  const bool adds = !boost::istarts_with(statement, "update") && !boost::istarts_with(statement, "delete");
  sql.written.replace_row(adds ? 0 : bytes, bytes);
}

bool has_room(store::Sql& sql, std::string_view player, std::string_view key, std::int64_t bytes) {
  bool fits = false;
  sql.each("SELECT COUNT(*), SUM(LENGTH(data)) FROM parlor_records WHERE player = ? AND name <> ?", {player, key},
           [&](const store::Row& others) {
             fits = others.integer(0) < max_records_a_player && others.integer(1) + bytes <= max_bytes_a_player;
           });
  return fits;
}

}  // namespace

Data load_record(store::Sql& sql, std::string_view owner, std::string_view key) {
  Data record;
  sql.each("SELECT data FROM parlor_records WHERE player = ? AND name = ?", {owner, key},
           [&](const store::Row& row) { record = Data(store::unseal(row.bytes(0))); });
  return record;
}

bool store_record(store::Sql& sql, std::string_view owner, std::string_view key, const Data& value, Millis now) {
  if (key.size() > max_key_bytes || owner.size() > max_key_bytes)
    throw BadValue("a record's key and its owner are at most 128 bytes");
  if (value.size() > max_record_bytes) throw BadValue("a record is at most 64 KiB");
  const bool is_players = owner != Context::everyone;
  if (is_players && !store::player_exists(sql, owner)) throw BadValue("no player has the id " + quote(owner));
  if (value == Data()) {
    sql.run("DELETE FROM parlor_records WHERE player = ? AND name = ?", {owner, key});
    return true;
  }
  const std::string sealed = store::seal(value);
  const std::int64_t old_bytes =
      sql.number("SELECT LENGTH(data) FROM parlor_records WHERE player = ? AND name = ?", {owner, key}).value_or(0);
  // A record that does not grow always fits, so a player who is past the limit can get back under it.
  if (is_players && std::ssize(sealed) > old_bytes && !has_room(sql, owner, key, std::ssize(sealed))) return false;
  sql.written.replace_row(old_bytes, sealed.size());
  sql.run("REPLACE INTO parlor_records (player, name, data) VALUES (?, ?, ?)", {owner, key, store::Blob{sealed}});
  if (is_players) store::note_activity(sql, owner, now);
  return true;
}

Context::SqlResult run_statement(store::Sql& sql, std::string_view statement, const std::vector<Data>& values) {
  constexpr std::array verbs{"select", "insert", "update", "delete", "replace", "with"};
  statement.remove_prefix(std::min(statement.find_first_not_of(" \t\r\n"), statement.size()));
  if (std::ranges::none_of(verbs, [&](const char* verb) { return boost::istarts_with(statement, verb); }))
    throw BadValue("a handler's SQL starts with SELECT, INSERT, UPDATE, DELETE, REPLACE or WITH");
  expect_harmless(statement);

  std::vector<store::Param> params;
  std::ranges::transform(values, std::back_inserter(params), param_of);
  std::string rows;
  std::size_t count = 0;
  const std::int64_t changes = sql.execute(statement, params, [&](const store::Row& row) {
    rows += row.as_map().encoded();
    ++count;
    if (rows.size() > max_rows_bytes) throw BadValue("a query's rows are at most 1 MiB; give it a LIMIT");
  });
  if (changes > 0) count_change(sql, statement, values);
  std::string list;
  Writer(list).list(count);
  return {Data(list + rows), changes};
}

void set_up_tables(store::Sql& sql, const std::vector<std::string>& statements) {
  for (const std::string& statement : statements) {
    const std::string name = digest(statement);
    if (sql.number("SELECT 1 FROM parlor_own_tables WHERE statement = ?", {name})) continue;
    try {
      expect_harmless(statement);
      store::Transaction transaction(sql, store::Access::write);
      sql.run(for_any_text(sql.engine(), statement));
      sql.run("INSERT INTO parlor_own_tables (statement) VALUES (?)", {name});
      transaction.commit();
    } catch (const std::runtime_error& error) {
      const char* advice = ". A statement runs again if its text changes; to change a table, add another.";
      throw BadValue("cannot run " + quote(statement) + ": " + error.what() +
                     (boost::contains(error.what(), "already exists") ? advice : ""));
    }
  }
}

}  // namespace parlor::author
