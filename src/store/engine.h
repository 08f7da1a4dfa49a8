#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace parlor::store {

/// The columns of a table whose rows are written whole, with Sql::upsert().
struct Table {
  std::string_view name;
  std::vector<std::string_view> key;
  std::vector<std::string_view> values;
};

enum class LockMode { shared, exclusive };

/// How the SQL of one kind of database differs from that of the others. No other code asks which kind it has.
class Engine {
 public:
  /// Fills in the placeholders of a CREATE TABLE statement. The column types are {key}, {text}, {blob}, {id} and
  /// {serial}. The statement ends with {table}, or with {clustered} if its rows are small.
  virtual std::string definition(std::string_view statement) const = 0;

  /// Returns the statement that inserts so many rows, each in place of any row with the same key.
  virtual std::string upsert(const Table& table, std::size_t rows) const = 0;

  /// Returns the query in a form that locks the rows it finds, until the transaction ends.
  virtual std::string for_update(std::string_view query) const = 0;

  /// Returns the statement that locks one row of parlor_locks. It is empty if writers run one at a time anyway.
  virtual std::string_view lock_statement(LockMode mode) const = 0;

  /// Returns a query that takes a table's name, and finds a row if the table exists.
  virtual std::string_view table_query() const = 0;

  /// Returns what must follow a plain CREATE TABLE statement, so that the table can hold any text.
  virtual std::string_view unicode_table_options() const = 0;

  virtual bool has_backslash_escapes() const = 0;

 protected:
  ~Engine() = default;
};

const Engine& sqlite_engine();
const Engine& mysql_engine();

/// Returns "table (a, b) VALUES (?, ?), (?, ?)", which all engines share.
std::string columns_and_values(const Table& table, std::size_t rows);

}  // namespace parlor::store
