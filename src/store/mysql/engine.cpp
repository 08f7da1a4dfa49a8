#include "store/engine.h"

#include <fmt/format.h>

namespace parlor::store {
namespace {

class MysqlEngine final : public Engine {
 public:
  /// Keys are binary, because the text collations ignore trailing spaces.
  std::string definition(std::string_view statement) const override {
    constexpr const char* innodb = "ENGINE = InnoDB CHARACTER SET utf8mb4";
    return fmt::format(fmt::runtime(statement), fmt::arg("key", "VARBINARY(255)"), fmt::arg("text", "VARCHAR(255)"),
                       fmt::arg("blob", "LONGBLOB"), fmt::arg("id", "BIGINT PRIMARY KEY"),
                       fmt::arg("serial", "BIGINT PRIMARY KEY AUTO_INCREMENT"), fmt::arg("table", innodb),
                       fmt::arg("clustered", innodb));
  }

  /// REPLACE would delete and insert, which also locks the gaps beside the row.
  std::string upsert(const Table& table, std::size_t rows) const override {
    std::vector<std::string> assignments;
    for (const std::string_view column : table.values.empty() ? table.key : table.values)
      assignments.push_back(fmt::format("{0} = VALUES({0})", column));
    return fmt::format("INSERT INTO {} ON DUPLICATE KEY UPDATE {}", columns_and_values(table, rows),
                       fmt::join(assignments, ", "));
  }

  std::string for_update(std::string_view query) const override { return std::string(query) + " FOR UPDATE"; }

  /// An insert that meets an existing row takes a shared lock on it, and an update takes an exclusive one.
  std::string_view lock_statement(LockMode mode) const override {
    if (mode == LockMode::shared) return "INSERT IGNORE INTO parlor_locks (id) VALUES (?)";
    return "INSERT INTO parlor_locks (id) VALUES (?) ON DUPLICATE KEY UPDATE id = id";
  }

  std::string_view table_query() const override {
    return "SELECT 1 FROM information_schema.tables WHERE table_schema = DATABASE() AND table_name = ?";
  }

  /// A table would otherwise take its database's character set, which is often Latin-1.
  std::string_view unicode_table_options() const override { return "CHARSET utf8mb4 COLLATE utf8mb4_bin"; }
  bool has_backslash_escapes() const override { return true; }
};

}  // namespace

const Engine& mysql_engine() {
  static const MysqlEngine engine;
  return engine;
}

}  // namespace parlor::store
