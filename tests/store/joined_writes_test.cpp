#include <gtest/gtest.h>

#include "store/connect.h"
#include "support/scratch_folder.h"

namespace parlor::test::joined_writes_test {
namespace {

class JoinedWrites : public testing::Test {
 protected:
  JoinedWrites() { writer->run("CREATE TABLE items (id INTEGER PRIMARY KEY, body BLOB)"); }

  static std::string body(std::int64_t id, int version) { return std::string(3000, static_cast<char>(id + version)); }

  void put_items(std::int64_t count, int version) const {
    for (std::int64_t id = 0; id < count; ++id)
      writer->run("REPLACE INTO items VALUES (?, ?)", {id, store::Blob{body(id, version)}});
  }

  /// It reads a copy of the database and its log, as a start after a crash would.
  void expect_items(std::int64_t count, int version) const {
    const ScratchFolder copy;
    for (const char* name : {"db", "db-wal"}) std::filesystem::copy_file(folder.path / name, copy.path / name);
    const std::unique_ptr<store::Sql> reader = store::connect_sqlite(copy.path / "db", store::Access::read);
    std::int64_t intact = 0;
    reader->each("SELECT id, body FROM items", {},
                 [&](const store::Row& row) { intact += row.bytes(1) == body(row.integer(0), version) ? 1 : 0; });
    EXPECT_EQ(intact, count);
    EXPECT_EQ(reader->texts("PRAGMA integrity_check"), std::vector<std::string>{"ok"});
  }

  ScratchFolder folder;
  std::unique_ptr<store::Sql> writer = store::connect_sqlite(folder.path / "db", store::Access::write);
};

TEST_F(JoinedWrites, ACommitOfAnySizeIsInTheLogWhenItEnds) {
  int version = 0;
  for (const std::int64_t count : {1, 28, 29, 30, 31, 32, 500}) {
    store::Transaction transaction(*writer, store::Access::write);
    put_items(count, ++version);
    transaction.commit();
    expect_items(count, version);
  }
}

/// Such a commit writes over pages that are in the log already, and reads them back to mend their checksums.
TEST_F(JoinedWrites, ACommitMayOutgrowTheCache) {
  writer->run("PRAGMA cache_size = 20");
  store::Transaction transaction(*writer, store::Access::write);
  put_items(200, 1);
  put_items(200, 2);
  transaction.commit();
  expect_items(200, 2);
}

}  // namespace
}  // namespace parlor::test::joined_writes_test
