#pragma once

#include <string>

namespace parlor::store {

struct MysqlUrl {
  std::string user;
  std::string password;
  std::string host;
  unsigned port = 3306;
  std::string database;

  /// Parses mysql://user:password@host:port/name. Throws SqlError, which does not repeat the text.
  static MysqlUrl parse(const std::string& url);
};

}  // namespace parlor::store
