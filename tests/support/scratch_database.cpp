#include "support/scratch_database.h"

#include <gtest/gtest.h>

#include "base/failure.h"
#include "parlor/random.h"

namespace parlor::test {
namespace {

const char* mysql_url() { return std::getenv("PARLOR_TEST_MYSQL"); }  // NOLINT(concurrency-mt-unsafe): nothing sets it

}  // namespace

bool ScratchDatabase::has_mysql() { return mysql_url() != nullptr; }

ScratchDatabase::ScratchDatabase(Engine engine)
    : name_("parlor_棋_" + std::to_string(Random::from_system().next())),
      location_{std::filesystem::temp_directory_path() / name_} {
  if (engine == Engine::sqlite) return;
  const std::string url = mysql_url();
  store::connect_mysql(url)->run("CREATE DATABASE " + name_);
  location_.url = url.substr(0, url.rfind('/') + 1) + name_;
}

ScratchDatabase::~ScratchDatabase() {
  EXPECT_EQ(failure_of([this] {
              std::filesystem::remove_all(location_.data);
              if (!location_.url.empty()) connect()->run("DROP DATABASE " + name_);
            }),
            std::nullopt);
}

}  // namespace parlor::test
