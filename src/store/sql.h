#pragma once

#include <functional>
#include <initializer_list>
#include <map>
#include <optional>
#include <span>
#include <variant>

#include "parlor/data.h"
#include "store/engine.h"
#include "store/errors.h"
#include "store/write_count.h"

namespace parlor::store {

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

  /// Points into the node. Throws BadValue for a list or a map.
  static Param of(Node node);

  std::variant<std::monostate, std::int64_t, std::string_view, Blob, Real> value;
};
using Params = std::initializer_list<Param>;

/// A row is valid only during the callback that it is passed to. NULL reads as 0, or as no bytes.
class Row {
 public:
  virtual std::int64_t integer(int column) const = 0;
  virtual std::string_view bytes(int column) const = 0;
  std::string text(int column) const { return std::string(bytes(column)); }
  /// Returns the values by their columns' names. Bytes that are UTF-8 come as text.
  virtual Data as_map() const = 0;

 protected:
  ~Row() = default;
};

enum class Access {
  read,          // It sees one snapshot, and cannot write.
  write,         // It sees the latest commits. Work that reads and then writes has to call lock() first.
  serializable,  // It acts as if it ran alone, or else throws Conflict.
};

enum class Savepoint { set, undo, release };

/// One connection, for one thread at a time. Statements are prepared once and kept, so values go in as parameters.
/// Every method but rollback() throws SqlError.
class Sql {
 public:
  using OnRow = std::function<void(const Row&)>;

  virtual ~Sql() = default;
  virtual const Engine& engine() const = 0;

  /// Connects again if the connection was lost.
  virtual void begin(Access access) = 0;
  virtual void commit() = 0;
  virtual void rollback() noexcept = 0;

  /// Between `set` and `release`, a statement may fail without ending the transaction. If it has ended it, `undo`
  /// throws. A statement there that takes too long is stopped.
  virtual void savepoint(Savepoint step) = 0;

  /// A statement in a savepoint throws Conflict at once when it meets a lock, so that a wait is not mistaken for a
  /// slow statement. After this call it waits instead, until the transaction ends.
  virtual void wait_for_locks() {}

  /// Returns how many rows a change matched. `on_row` must not use this connection.
  virtual std::int64_t execute(std::string_view statement, std::span<const Param> params, const OnRow& on_row) = 0;

  std::int64_t run(std::string_view statement, Params params = {}) { return execute(statement, params, {}); }
  void each(std::string_view statement, Params params, const OnRow& on_row) { execute(statement, params, on_row); }
  /// Returns the first column of the last row.
  std::optional<std::int64_t> number(std::string_view statement, Params params = {});
  /// These two return the first column of every row.
  std::vector<std::int64_t> numbers(std::string_view statement, Params params = {});
  std::vector<std::string> texts(std::string_view statement, Params params = {});

  /// Writes a row, in place of any with the same key. In a transaction the row may be held back, so that many share
  /// one statement. If it fails later, that throws StartOver, and the next try holds none back.
  virtual void upsert(const Table& table, Params row);
  /// Runs a statement that uses no table of upsert() but this one, so that the rows of the others can stay held back.
  virtual std::int64_t run_on(const Table& /*table*/, std::string_view statement, Params params) {
    return run(statement, params);
  }
  /// Sends the rows that are held back.
  virtual void flush() {}

  /// Waits until no other transaction holds a lock of this name, and holds it until this one ends.
  void lock(std::string_view name) { lock_row(0, name, LockMode::exclusive); }
  /// Takes a lock that a slow handler may hold. It never shares a row with one of lock().
  void lock_for_long(std::string_view name, LockMode mode = LockMode::exclusive) { lock_row(1, name, mode); }

  /// Runs queries that must lock nothing, not even in a serializable transaction. They may miss that transaction's
  /// own changes, and they may run twice.
  virtual void read_unlocked(const std::function<void(Sql&)>& queries) { queries(*this); }

  /// This is false while statements are only recorded: see OverflowLog. They then give no rows and no counts.
  virtual bool can_read() const { return true; }

  /// Takes the database for this server, for as long as the connection lasts. Returns false if another has it.
  virtual bool claim() = 0;

  /// Gives a little of the space of deleted rows back to the disk. Returns whether there is more to give.
  virtual bool shrink() { return false; }

  /// Work that a client has asked for counts what it writes here, so that the client can be charged.
  WriteCount written;

 private:
  void lock_row(std::int64_t group, std::string_view name, LockMode mode);

  std::map<const Table*, std::string> upserts_;
};

const char* statement_for(Savepoint step);
void write_text_or_bytes(Writer& out, std::string_view value);

/// An author's handlers may build their statements, so a connection cannot keep them all.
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
