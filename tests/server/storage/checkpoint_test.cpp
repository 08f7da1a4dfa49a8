#include <gtest/gtest.h>

#include "support/scratch_database.h"

namespace parlor::test {
namespace {

TEST(Checkpoints, KeepTheLogWithinItsBoundAndLoseNothing) {
  constexpr int mebibytes = 100;
  const ScratchDatabase database(Engine::sqlite);
  const std::string log = database.location().sqlite_file().string() + "-wal";
  auto sql = database.connect();
  sql->run("CREATE TABLE blobs (id INTEGER PRIMARY KEY, data BLOB)");
  for (int id = 1; id <= mebibytes; ++id) {
    sql->run("INSERT INTO blobs VALUES (?, zeroblob(1 << 20))", {id});
    ASSERT_LE(std::filesystem::file_size(log), 66 << 20);
  }
  sql.reset();

  sql = database.connect();
  EXPECT_EQ(sql->number("SELECT COUNT(*) FROM blobs WHERE data = zeroblob(1 << 20)"), mebibytes);
  EXPECT_EQ(sql->number("SELECT integrity_check = 'ok' FROM pragma_integrity_check"), 1);
}

}  // namespace
}  // namespace parlor::test
