#include "store/connect.h"

#include "platform/files.h"

namespace parlor::store {

std::unique_ptr<Sql> connect(const Location& location, Access access) {
  namespace fs = std::filesystem;
  if (!location.url.empty()) return connect_mysql(location.url);
  if (access == Access::read && !fs::exists(location.sqlite_file())) {
    throw SqlError("there is no database at " + location.sqlite_file().string());
  }
  // The folder holds password hashes and the secrets of running games.
  const std::error_code error = platform::create_private_folder(location.data);
  if (error) throw SqlError("cannot make the folder " + location.data.string() + ": " + error.message());
  return connect_sqlite(location.sqlite_file(), access);
}

}  // namespace parlor::store
