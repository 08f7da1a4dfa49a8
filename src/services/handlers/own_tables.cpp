#include "services/handlers/own_tables.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <boost/algorithm/string/predicate.hpp>

#include "base/text.h"
#include "services/handlers/sql_tokens.h"

namespace parlor::services::handlers {
namespace {

using Tokens = std::vector<SqlToken>;

bool has_word(const Tokens& tokens, std::string_view word) {
  return std::ranges::any_of(tokens, [word](const SqlToken& token) { return token.is_word(word); });
}

/// This guards against mistakes only. An author's code is trusted with the database.
void expect_harmless(const Tokens& tokens) {
  if (has_word(tokens, "rollback")) throw BadValue("ROLLBACK would undo other players' calls; refuse instead");
  if (std::ranges::any_of(tokens, [](const SqlToken& token) { return boost::istarts_with(token.text, "parlor_"); }))
    throw BadValue("names that start with parlor_ are Parlor's own");
}

/// Returns the statement, with the engine's options added if it makes a table and gives none of its own.
std::string with_table_options(const store::Engine& engine, const std::string& statement, Tokens tokens) {
  while (!tokens.empty() && tokens.back().text == ";") tokens.pop_back();
  const bool is_plain_table = tokens.size() > 2 && tokens[0].is_word("create") && tokens[1].is_word("table") &&
                              tokens.back().kind == SqlToken::Kind::symbol && tokens.back().text == ")" &&
                              !has_word(tokens, "select");
  if (!is_plain_table) return statement;
  const std::string_view up_to_bracket(statement.data(), tokens.back().text.data() + 1);
  return fmt::format("{} {}", up_to_bracket, engine.unicode_table_options());
}

/// Parlor cannot see an author's rows, so it goes by the values, and takes all but an UPDATE or a DELETE to add them.
void count_change(store::Sql& sql, const SqlToken& verb, const std::vector<Data>& values) {
  std::size_t bytes = 1;
  for (const Data& value : values) bytes += value.size();
  const bool adds = !verb.is_word("update") && !verb.is_word("delete");
  sql.written.replace_row(adds ? 0 : bytes, bytes);
}

}  // namespace

Context::SqlResult run_statement(store::Sql& sql, std::string_view statement, const std::vector<Data>& values) {
  constexpr std::size_t max_rows_bytes = 1 << 20;
  constexpr std::array verbs{"select", "insert", "update", "delete", "replace", "with"};
  const Tokens tokens = tokenize(statement, sql.engine());
  if (tokens.empty() || std::ranges::none_of(verbs, [&](const char* verb) { return tokens.front().is_word(verb); }))
    throw BadValue("a handler's SQL starts with SELECT, INSERT, UPDATE, DELETE, REPLACE or WITH");
  expect_harmless(tokens);

  std::vector<store::Param> params;
  for (const Data& value : values) params.push_back(store::Param::of(value.node()));
  std::string rows;
  std::size_t count = 0;
  const std::int64_t changes = sql.execute(statement, params, [&](const store::Row& row) {
    rows += row.as_map().encoded();
    ++count;
    if (rows.size() > max_rows_bytes) throw BadValue("a query's rows are at most 1 MiB; give it a LIMIT");
  });
  if (changes > 0) count_change(sql, tokens.front(), values);

  std::string list;
  Writer(list).list(count);
  return {Data(list + rows), changes};
}

void set_up_tables(store::Sql& sql, const std::vector<std::string>& statements) {
  for (const std::string& statement : statements) {
    const std::string name = digest(statement);
    if (sql.number("SELECT 1 FROM parlor_own_tables WHERE statement = ?", {name})) continue;
    try {
      const Tokens tokens = tokenize(statement, sql.engine());
      expect_harmless(tokens);
      store::Transaction transaction(sql, store::Access::write);
      sql.run(with_table_options(sql.engine(), statement, tokens));
      sql.run("INSERT INTO parlor_own_tables (statement) VALUES (?)", {name});
      transaction.commit();
    } catch (const std::runtime_error& error) {
      const char* advice = ". A statement runs again if its text changes; to change a table, add another.";
      throw BadValue("cannot run " + quote(statement) + ": " + error.what() +
                     (boost::contains(error.what(), "already exists") ? advice : ""));
    }
  }
}

}  // namespace parlor::services::handlers
