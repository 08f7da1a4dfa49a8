#include "cli/tools.h"

#include <fstream>
#include <iostream>

#include "host/service_list.h"
#include "host/settings.h"
#include "journal/recovery.h"
#include "platform/files.h"
#include "store/sqlite/backup.h"

namespace parlor::cli {

namespace fs = std::filesystem;

void back_up(const store::Location& location, const fs::path& destination) {
  if (!location.url.empty())
    throw host::SetupError(
        "--database or PARLOR_DATABASE names MySQL, which mariadb-dump backs up; this copies only SQLite");
  if (fs::exists(destination)) throw host::SetupError(destination.string() + " exists; name a new file");
  const auto sql = store::connect(location, store::Access::read);
  // The copy has another name until it is complete, so that an interrupted backup is never taken for a good one.
  const fs::path temporary = fs::absolute(destination).string() + ".partial";
  if (!std::ofstream(temporary)) throw host::SetupError("cannot write " + destination.string());
  platform::make_file_private(temporary);
  try {
    store::copy_sqlite(*sql, location, temporary);

  } catch (const store::SqlError& error) {
    fs::remove(temporary);
    throw host::SetupError("cannot copy to " + destination.string() + ": " + error.what());
  }
  fs::rename(temporary, destination);
  std::cout << "Copied " << location.sqlite_file().string() << " to " << destination.string() << ".\n";
}

void check_replay(const store::Location& location, const match::Catalog& games, const std::string& match_id) {
  const auto sql = store::connect(location, store::Access::read);
  const store::Transaction snapshot(*sql, store::Access::read);
  host::schema().expect_newest_format(*sql);
  const std::int64_t inputs = journal::verify_match(*sql, games, match_id);
  std::cout << "Match " << match_id << " ends in the stored state after " << inputs << " inputs.\n";
}

}  // namespace parlor::cli
