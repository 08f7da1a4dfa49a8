#pragma once

#include <filesystem>

#include "store/sql.h"

namespace parlor::store {

/// Where the database is.
struct Location {
  std::filesystem::path data = "parlor-data";
  std::string url{};  // It names a MySQL or MariaDB database. Without it, SQLite is used.

  std::filesystem::path sqlite_file() const { return data / "parlor.db"; }
  std::filesystem::path overflow_file() const { return data / "parlor.db-overflow"; }
};

/// With `Access::write` it creates an SQLite database that is not there. Throws SqlError.
std::unique_ptr<Sql> connect(const Location& location, Access access);
struct MysqlOptions {
  bool is_lazy = false;        // It connects only when it is first used.
  bool is_in_cluster = false;  // The database then hangs up soon on a frozen node, which frees its locks.
};

std::unique_ptr<Sql> connect_sqlite(const std::filesystem::path& file, Access access);
std::unique_ptr<Sql> connect_mysql(const std::string& url, MysqlOptions options = {});

}  // namespace parlor::store
