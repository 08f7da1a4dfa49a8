#pragma once

#include "store/connect.h"

namespace parlor::test {

enum class Engine { sqlite, mysql };

/// An empty database that is removed afterwards.
class ScratchDatabase {
 public:
  explicit ScratchDatabase(Engine engine);
  ~ScratchDatabase();
  ScratchDatabase(const ScratchDatabase&) = delete;
  ScratchDatabase& operator=(const ScratchDatabase&) = delete;

  const store::Location& location() const { return location_; }
  std::unique_ptr<store::Sql> connect() const { return store::connect(location_, store::Access::write); }

  /// scripts/with-mariadb provides one.
  static bool has_mysql();

 private:
  std::string name_;
  store::Location location_;
};

}  // namespace parlor::test
