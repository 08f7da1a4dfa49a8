#include "games/gomoku/gomoku.h"

#include <gtest/gtest.h>

#include "match/room_state.h"
#include "parlor/testkit.h"
#include "support/json.h"
#include "support/jsonl.h"

namespace parlor::test::gomoku_test {
namespace {

using namespace gomoku;

/// A running match in which member 0 has black.
class Game {
 public:
  explicit Game(const Json& rule)
      : table_(match::RoomSpec(rules_of<Gomoku>(), data_of({{"rule", rule}}).node()), "r", Random::from_number(1)) {
    for (const MemberId member : {0, 1}) table_.apply({0, member, match::Join{{std::to_string(member), ""}, {}}});
    for (const MemberId member : {0, 1}) table_.apply({0, member, match::SetReady{}});
  }

  std::string play(const Json& point) {
    const Json command{{"do", "place"}, {"x", point.at(0)}, {"y", point.at(1)}};
    const match::Input input{0, moves_ % 2, match::Act{data_of(command)}};
    if (const Verdict refusal = table_.check(input)) return refusal->code;
    table_.apply(input);
    ++moves_;
    return "";
  }

  std::string run_out_the_clock(Seat seat) {
    const match::Input input{0, 0, match::ClockOut{seat}};
    if (table_.check(input)) return "refused";
    table_.apply(input);
    return table_.data().result.copy().value().reason;
  }

  Json view() const { return json_of(table_.view(std::nullopt).node()); }

 private:
  match::RoomState table_;
  MemberId moves_ = 0;
};

TEST(Gomoku, EachRecordedGameEndsOnItsLastMoveWithItsWinner) {
  PARLOR_NEEDS_SHARED();
  const std::vector<Json> games = read_jsonl(shared_dir() / "rules/gomoku/games.jsonl");
  ASSERT_EQ(games.size(), 300);
  for (const Json& record : games) {
    Game game(record.at("rule"));
    for (const Json& move : record.at("moves").as_array()) ASSERT_EQ(game.play(move), "") << record;
    EXPECT_EQ(game.view().at("winner"), record.at("winner")) << record;
    EXPECT_EQ(game.view().at("line").as_array().size() > 5, record.at("end") == "overline") << record;
  }
}

TEST(Gomoku, RenjuShowsAndRefusesEachRecordedFoul) {
  PARLOR_NEEDS_SHARED();
  for (const Json& record : read_jsonl(shared_dir() / "rules/gomoku/renju_forbidden.jsonl")) {
    Game game("renju");
    for (std::size_t turn = 0; turn < record.at("black").as_array().size(); ++turn) {
      for (const char* colour : {"black", "white"}) ASSERT_EQ(game.play(record.at(colour).at(turn)), "") << record;
    }
    EXPECT_EQ(game.view().at("forbidden").as_array().size(), record.at("forbidden").as_array().size()) << record;
    for (const Json& point : record.at("forbidden").as_array()) EXPECT_EQ(game.play(point), "forbidden_move") << record;
  }
}

TEST(Gomoku, OnlyTheMoversClockRunsAndRunningOutLoses) {
  Game game("freestyle");
  game.play({7, 7});
  EXPECT_EQ(game.run_out_the_clock(0), "refused");
  EXPECT_EQ(game.run_out_the_clock(1), "time");
  EXPECT_EQ(game.view().at("winner"), "black");
  EXPECT_TRUE(game.view().at("turn").is_null());
}

class GomokuKit : public testing::TestWithParam<Rule> {};
INSTANTIATE_TEST_SUITE_P(EachRule, GomokuKit, testing::Values(Rule::freestyle, Rule::standard, Rule::renju));

TEST_P(GomokuKit, Passes) {
  const testkit::Report report = testkit::run<Gomoku>({
      .options = {GetParam()},
      .propose = [](const Gomoku::View&, Seat, Random& random) -> Gomoku::Command {
        if (random.below(200) == 0) return Resign{};
        return Place{random.below(7), random.below(7)};  // one corner, so that lines and fouls come soon
      },
      .playouts = 3,
  });
  EXPECT_EQ(report.failure, "");
  EXPECT_GT(report.matches_finished, 0);
  EXPECT_GT(report.commands_refused, 0);
}

}  // namespace
}  // namespace parlor::test::gomoku_test
