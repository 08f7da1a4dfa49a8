#include "services/handlers/own_tables.h"

#include <gmock/gmock.h>

#include "base/failure.h"
#include "services/handlers/sql_tokens.h"
#include "support/manual_database.h"

namespace parlor::test::own_tables_test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::Optional;

std::vector<std::string_view> texts_of(std::string_view statement, const store::Engine& engine) {
  std::vector<std::string_view> texts;
  for (const auto& token : services::handlers::tokenize(statement, engine)) texts.push_back(token.text);
  return texts;
}

TEST(SqlTokens, LeaveCommentsOutAndKeepQuotedTextWhole) {
  EXPECT_THAT(texts_of("/* a */ SELECT 'b -- c', `d e`(名) -- f\n;", store::sqlite_engine()),
              ElementsAre("SELECT", "b -- c", ",", "d e", "(", "名", ")", ";"));
}

TEST(SqlTokens, ABackslashEscapesOnlyWhereTheEngineSaysSo) {
  EXPECT_THAT(texts_of(R"('a\' b)", store::sqlite_engine()), ElementsAre(R"(a\)", "b"));
  EXPECT_THAT(texts_of(R"('a\' b)", store::mysql_engine()), ElementsAre(R"(a\' b)"));
}

TEST(SqlTokens, AStatementThatIsCutShortEndsItsLastToken) {
  for (const char* statement : {"'", "'a\\", "/*", "--"})
    EXPECT_LE(texts_of(statement, store::mysql_engine()).size(), 1) << statement;
}

TEST(OwnTables, WordsAreJudgedAsWordsAndNotAsPartsOfOthers) {
  const ManualDatabase database;
  services::handlers::set_up_tables(*database.sql, {"CREATE TABLE my_parlor_log (rollbacks INT, note TEXT); "});
  const auto run = [&](const char* statement) {
    return failure_of([&] { services::handlers::run_statement(*database.sql, statement, {}); });
  };
  EXPECT_EQ(run("-- a note\nINSERT INTO my_parlor_log (rollbacks, note) VALUES (1, 'no rollback')"), std::nullopt);
  EXPECT_THAT(run("INSERT OR rollback INTO my_parlor_log VALUES (1, 2)"), Optional(HasSubstr("ROLLBACK")));
  for (const char* statement :
       {"DELETE FROM Parlor_accounts", "DELETE FROM [parlor_accounts]", "DELETE FROM main.\"parlor_accounts\""})
    EXPECT_THAT(run(statement), Optional(HasSubstr("Parlor's own"))) << statement;
  EXPECT_THAT(run("/* SELECT */ COMMIT"), Optional(HasSubstr("starts with")));
}

}  // namespace

}  // namespace parlor::test::own_tables_test
