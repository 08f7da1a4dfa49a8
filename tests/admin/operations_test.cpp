#include "frontends/admin/operations.h"

#include <gmock/gmock.h>

namespace parlor::test::operations_test {
namespace {

TEST(AdminOperation, ALaterStepThatThrowsRefusesTheOperation) {
  std::vector<Outcome> outcomes;
  const admin::Done done = [&](const Outcome& outcome) { outcomes.push_back(outcome); };
  const auto step = admin::later(done, [&](int answer) {
    if (answer < 0) throw std::runtime_error("a mistake");
    done(Outcome::of(answer));
  });
  step(7);
  step(-1);
  ASSERT_EQ(outcomes.size(), 2);
  EXPECT_EQ(outcomes[0].data, encode(7));
  EXPECT_EQ(decode<Refusal>(outcomes[1].data.node()).code, "unavailable");
}

}  // namespace
}  // namespace parlor::test::operations_test
