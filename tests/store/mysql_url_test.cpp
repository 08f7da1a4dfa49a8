#include <gmock/gmock.h>

#include "base/failure.h"
#include "store/mysql/url.h"

namespace parlor::store {
namespace {

TEST(MysqlUrl, TakesEscapesChineseAndIpv6) {
  EXPECT_THAT(MysqlUrl::parse("mysql://root:p%40ss:#?@[::1]:3307/丛林战争"),
              testing::FieldsAre("root", "p@ss:#?", "::1", 3307, "丛林战争"));
  EXPECT_THAT(MysqlUrl::parse("mysql://me@db/game"), testing::FieldsAre("me", "", "db", 3306, "game"));
}

TEST(MysqlUrl, AnErrorNeverRepeatsThePassword) {
  for (const char* url : {"postgres://u:secret@h/d", "mysql://u:secret@h", "mysql://u:secret@h/",
                          "mysql://u:secret/x@h/d", "mysql://u:x@secret@h/d", "mysql://u:secret@h:99999/d", "secret"}) {
    EXPECT_THAT(failure_of([&] { MysqlUrl::parse(url); }), testing::Optional(Not(testing::HasSubstr("secret")))) << url;
  }
}

}  // namespace
}  // namespace parlor::store
