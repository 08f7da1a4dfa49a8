#include "store/tables/session_epochs.h"

#include <gtest/gtest.h>

#include "host/service_list.h"
#include "store/connect.h"
#include "store/schema.h"

namespace parlor::test {
namespace {

// A node whose map still has the gone node must see whose session it is. Its rooms may hold that session's requests.
TEST(SessionEpochs, AnOrphanKeepsItsNodeUntilItIsDeleted) {
  constexpr std::int64_t session = 1;
  constexpr std::int64_t gone_node = 7;
  const auto sql = store::connect_sqlite(":memory:", store::Access::write);
  host::schema().migrate(*sql);
  store::add_session_epoch(*sql, session, gone_node);

  EXPECT_TRUE(store::delete_orphaned_sessions(*sql, 0, 1000));
  EXPECT_EQ(store::lock_session_epoch(*sql, session).value().node, gone_node);
  EXPECT_FALSE(store::delete_orphaned_sessions(*sql, 1, 1000));
  EXPECT_TRUE(store::delete_orphaned_sessions(*sql, 100'000, 1000));
  EXPECT_FALSE(store::lock_session_epoch(*sql, session));
}

}  // namespace
}  // namespace parlor::test
