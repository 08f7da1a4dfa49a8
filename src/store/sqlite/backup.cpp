#include "store/sqlite/backup.h"

#include "store/schema.h"
#include "store/sqlite/overflow_log.h"

namespace parlor::store {

void copy_sqlite(Sql& source, const Location& location, const std::filesystem::path& destination) {
  // The log is read first. An entry that leaves it meanwhile is then in the copy.
  const std::vector<OverflowLog::Entry> overflow = OverflowLog::read(location.overflow_file());
  if (source.number("PRAGMA auto_vacuum") == 0) source.run("PRAGMA auto_vacuum = INCREMENTAL");  // It is for the copy.
  source.run("VACUUM INTO ?", {destination.string()});

  const std::unique_ptr<Sql> copy = connect_sqlite(destination, Access::read);
  OverflowLog::replay(*copy, overflow);
  // A later overflow log must never be replayed into the copy, which lacks what came between.
  if (has_table(*copy, "parlor_writers")) copy->run("DELETE FROM parlor_writers");
}

}  // namespace parlor::store
