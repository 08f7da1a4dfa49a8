#include "store/engine.h"

#include <fmt/format.h>

namespace parlor::store {
namespace {

class SqliteEngine final : public Engine {
 public:
  std::string definition(std::string_view statement) const override {
    return fmt::format(fmt::runtime(statement), fmt::arg("key", "TEXT"), fmt::arg("text", "TEXT"),
                       fmt::arg("blob", "BLOB"), fmt::arg("id", "INTEGER PRIMARY KEY"),
                       fmt::arg("serial", "INTEGER PRIMARY KEY AUTOINCREMENT"), fmt::arg("table", ""),
                       fmt::arg("clustered", "WITHOUT ROWID"));
  }

  std::string upsert(const Table& table, std::size_t rows) const override {
    return "REPLACE INTO " + columns_and_values(table, rows);
  }

  // A transaction that writes has locked the whole file already.
  std::string for_update(std::string_view query) const override { return std::string(query); }
  std::string_view lock_statement(LockMode /*mode*/) const override { return ""; }

  std::string_view table_query() const override { return "SELECT 1 FROM sqlite_master WHERE name = ?"; }
  std::string_view unicode_table_options() const override { return ""; }
  bool has_backslash_escapes() const override { return false; }
};

}  // namespace

const Engine& sqlite_engine() {
  static const SqliteEngine engine;
  return engine;
}

}  // namespace parlor::store
