#pragma once

#include <cstdint>
#include <functional>
#include <initializer_list>
#include <memory>
#include <optional>
#include <span>
#include <stdexcept>
#include <string>
#include <string_view>
#include <variant>

#include "parlor/data.h"
#include "store/write_count.h"

namespace parlor::store {

/// The database failed. The message never holds a password.
struct SqlError : std::runtime_error {
  using std::runtime_error::runtime_error;
};

struct Blob {
  std::string_view bytes;
};

struct Real {
  double number;
};

struct Param {
  Param(std::int64_t number) : value(number) {}
  Param(std::optional<std::int64_t> number) {
    if (number) value = *number;
  }
  Param(std::string_view text) : value(text) {}
  Param(const std::string& text) : value(text) {}
  Param(Blob blob) : value(blob) {}
  Param(Real real) : value(real) {}

  std::variant<std::monostate, std::int64_t, std::string_view, Blob, Real> value;
};
using Params = std::initializer_list<Param>;

/// Valid only during the callback that it is passed to. NULL reads as 0, or as no bytes.
class Row {
 public:
  virtual std::int64_t integer(int column) const = 0;
  virtual std::string_view bytes(int column) const = 0;
  std::string text(int column) const { return std::string(bytes(column)); }
  /// By the columns' names. Bytes that are UTF-8 come as text.
  virtual Data as_map() const = 0;

 protected:
  ~Row() = default;
};

enum class Engine { sqlite, mysql };
enum class Access { read, write };
enum class Savepoint { set, undo, release };

/// One connection, for one thread at a time. Statements are prepared once and kept, so values go in as parameters.
/// Every method but rollback() throws SqlError.
class Sql {
 public:
  using OnRow = std::function<void(const Row&)>;

  virtual ~Sql() = default;
  virtual Engine engine() const = 0;

  /// Connects again if the connection was lost.
  virtual void begin(Access access) = 0;
  virtual void commit() = 0;
  virtual void rollback() noexcept = 0;
  /// Between `set` and `release`, a statement may fail without ending the transaction. If it has, `undo` throws.
  /// A statement there that takes too long is stopped.
  virtual void savepoint(Savepoint step) = 0;

  /// Returns how many rows a change matched. `on_row` must not use this connection.
  virtual std::int64_t execute(std::string_view statement, std::span<const Param> params, const OnRow& on_row) = 0;

  /// For "REPLACE INTO table (columns) VALUES (?, ...)". In a transaction the row may be held until a statement names
  /// that table, or until flush() or commit(). If it fails then, that throws StartOver, and the next try holds none.
  virtual void put(std::string_view statement, Params row) { run(statement, row); }
  virtual void flush() {}

  /// Takes the database for this server, for as long as the connection lasts. False if another has it.
  virtual bool claim() = 0;
  /// In place of claim(), for a node of a cluster, whose transactions run beside those of the others.
  virtual void share() {}
  /// For work that reads and then changes what is no one node's own. Until its transaction ends, no other does such.
  virtual void take_turn() {}
  /// In a transaction: gives a little of the space of deleted rows back to the disk. True if there is more to give.
  virtual bool shrink() { return false; }

  /// Work that a client has asked for counts what it writes here, so that the client can be charged.
  WriteCount written;

  std::int64_t run(std::string_view statement, Params params = {}) { return execute(statement, params, {}); }
  void each(std::string_view statement, Params params, const OnRow& on_row) { execute(statement, params, on_row); }
  /// The first column of the last row.
  std::optional<std::int64_t> number(std::string_view statement, Params params = {}) {
    std::optional<std::int64_t> found;
    each(statement, params, [&](const Row& row) { found = row.integer(0); });
    return found;
  }
};

inline const char* statement_for(Savepoint step) {
  if (step == Savepoint::set) return "SAVEPOINT attempt";
  return step == Savepoint::undo ? "ROLLBACK TO SAVEPOINT attempt" : "RELEASE SAVEPOINT attempt";
}

/// An author's handlers may build their statements, so there is no end to how many there are.
inline constexpr std::size_t max_kept_statements = 512;

/// Rolls back unless it was committed.
class Transaction {
 public:
  Transaction(Sql& sql, Access access) : sql_(&sql) { sql.begin(access); }
  ~Transaction() {
    if (sql_) sql_->rollback();
  }
  Transaction(const Transaction&) = delete;
  Transaction& operator=(const Transaction&) = delete;

  void commit() {
    sql_->commit();
    sql_ = nullptr;
  }

 private:
  Sql* sql_;
};

}  // namespace parlor::store
