#include "cluster/lease.h"

#include <gtest/gtest.h>

#include "host/service_list.h"
#include "store/committer.h"
#include "store/connect.h"
#include "store/schema.h"

namespace parlor::cluster {
namespace {

class Lease : public testing::Test {
 protected:
  Lease() { host::schema().migrate(*sql); }

  NodeId joined() const { return enrol(*sql, {}).membership.node; }
  Map claim(NodeId node) const {
    return renew(*sql, {.node = node, .hears_bus = true, .active = true, .claims = true}).map;
  }

  const std::unique_ptr<store::Sql> sql = store::connect_sqlite(":memory:", store::Access::write);
};

TEST(Shards, AreTheSameInEveryBuild) { EXPECT_EQ(shard_of("123456789"), 0xCBF43926 % shard_count); }

TEST_F(Lease, AShardHasNoHomeUntilItsRoomsAreLoaded) {
  const NodeId node = joined();
  const Map claimed = claim(node);
  EXPECT_TRUE(claimed.shards_of(node).all());
  EXPECT_EQ(claimed.home_of("den"), std::nullopt);

  const Map opened = renew(*sql, {.node = node, .active = true, .loaded = Shards().set()}).map;
  EXPECT_EQ(opened.home_of("den"), (LoopAddress{node, 0}));
  EXPECT_TRUE((MapChange{claimed, opened}).rehomes("den"));
  EXPECT_EQ(renew(*sql, {.node = node, .active = true, .loaded = Shards().set()}).map.revision, opened.revision);
}

TEST_F(Lease, ANodeThatHasBeatenSinceIsNotExpelled) {
  const NodeId slow = joined();
  const NodeId judge = joined();
  const std::int64_t beats = claim(slow).find(slow)->beats;
  claim(slow);
  EXPECT_NE(renew(*sql, {.node = judge, .lapsed = {{slow, beats}}}).map.find(slow), nullptr);
}

TEST_F(Lease, AnExpelledNodeCanNeitherCommitNorRenew) {
  const NodeId frozen = joined();
  const NodeId judge = joined();
  const store::Generation generation{frozen, true};
  store::WriteHealth health;
  store::Committer journal(*sql, generation.journal_fence(), health);
  store::Committer service(*sql, generation.writer_fence(0), health);
  const auto nothing = [](store::Sql&) {};
  const std::int64_t beats = claim(frozen).find(frozen)->beats;
  EXPECT_EQ(journal.commit(nothing), store::CommitResult::committed);
  EXPECT_EQ(service.commit(nothing), store::CommitResult::committed);

  const Map after = renew(*sql, {.node = judge, .active = true, .claims = true, .lapsed = {{frozen, beats}}}).map;
  EXPECT_TRUE(after.shards_of(judge).all());
  EXPECT_EQ(journal.commit(nothing), store::CommitResult::failed);
  EXPECT_EQ(service.commit(nothing), store::CommitResult::failed);
  EXPECT_EQ(claim(frozen).find(frozen), nullptr);
}

}  // namespace
}  // namespace parlor::cluster
