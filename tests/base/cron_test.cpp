#include "base/cron.h"

#include <gmock/gmock.h>

#include <chrono>

#include "base/failure.h"

namespace parlor::cron_test {
namespace {

using testing::HasSubstr;

Millis at(int year, unsigned month, unsigned day, int hour = 0, int minute = 0) {
  namespace chrono = std::chrono;
  const chrono::sys_days date = chrono::year(year) / chrono::month(month) / chrono::day(day);
  return chrono::milliseconds((date + chrono::hours(hour) + chrono::minutes(minute)).time_since_epoch()).count();
}

// 1 January 2027 is a Friday.
TEST(Cron, FindsTheNextTime) {
  const Millis friday = at(2027, 1, 1, 10, 7);
  EXPECT_EQ(Cron("* * * * *").next_after(friday), at(2027, 1, 1, 10, 8));
  EXPECT_EQ(Cron("* * * * *").next_after(friday - 1), friday);
  EXPECT_EQ(Cron("0 4 * * 1").next_after(friday), at(2027, 1, 4, 4));
  EXPECT_EQ(Cron("*/15 * * * *").next_after(friday), at(2027, 1, 1, 10, 15));
  EXPECT_EQ(Cron("5/20 9-10 * * *").next_after(friday), at(2027, 1, 1, 10, 25));
  EXPECT_EQ(Cron("0 0 31 2-4 *").next_after(friday), at(2027, 3, 31));
  EXPECT_EQ(Cron("0 0 29 2 *").next_after(friday), at(2028, 2, 29));
  EXPECT_EQ(Cron("0 0 * * 7").next_after(friday), at(2027, 1, 3));
  EXPECT_EQ(Cron(" 30  8\t* JUN,dec Mon-Fri ").next_after(friday), at(2027, 6, 1, 8, 30));
  EXPECT_EQ(Cron("@Monthly").next_after(friday), at(2027, 2, 1));
}

TEST(Cron, ADayAndAWeekdayTogetherMeanEither) {
  EXPECT_EQ(Cron("0 0 15 * mon").next_after(at(2027, 1, 1)), at(2027, 1, 4));
  EXPECT_EQ(Cron("0 0 15 * mon").next_after(at(2027, 1, 11)), at(2027, 1, 15));
}

TEST(Cron, ABadLineNamesItsMistake) {
  const auto error = [](std::string_view line) { return failure_of([&] { Cron{line}; }).value_or(""); };
  EXPECT_THAT(error(""), HasSubstr("five parts"));
  EXPECT_THAT(error("0 0 4 * * 1"), HasSubstr("five parts"));
  EXPECT_THAT(error("60 4 * * 1"), HasSubstr("the minute is 0 to 59"));
  EXPECT_THAT(error("0 4 0 * *"), HasSubstr("the day is 1 to 31"));
  EXPECT_THAT(error("0 4 * * monday"), HasSubstr("the weekday is 0 to 7"));
  EXPECT_THAT(error("*/0 * * * *"), HasSubstr("the step is 1 to 59"));
  EXPECT_THAT(error("0 1,,2 * * *"), HasSubstr("the hour"));
  EXPECT_THAT(error("0 *-5 * * *"), HasSubstr("the hour"));
  EXPECT_THAT(error("0 20-4 * * *"), HasSubstr("backwards"));
  EXPECT_THAT(error("0 0 30 2 *"), HasSubstr("no month"));
}

}  // namespace
}  // namespace parlor::cron_test
