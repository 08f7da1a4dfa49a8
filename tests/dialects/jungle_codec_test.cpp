#include <gtest/gtest.h>

#include <boost/algorithm/hex.hpp>

#include "base/length_prefix.h"
#include "frontends/dialects/jungle/stand_in.h"
#include "frontends/dialects/jungle/translator.h"
#include "games/jungle/jungle.h"
#include "replication/view.h"
#include "support/json.h"
#include "support/jsonl.h"

namespace parlor::dialects::jungle {
namespace {

TEST(JungleCodec, ReadsAndWritesTheGoldenFrames) {
  const auto vectors = test::read_jsonl("tests/dialects/vectors/jungle.jsonl");
  EXPECT_EQ(vectors.size(), 69U);
  for (const test::Json& vector : vectors) {
    SCOPED_TRACE(test::text_of(vector.at("name")));
    const std::string bytes = boost::algorithm::unhex(test::text_of(vector.at("hex")));
    const test::Json& fields = vector.at("fields");
    const Message message{Action{fields.at("action_code").to_number<int>()}, test::text_of(fields.at("data"))};
    EXPECT_EQ(parse_move(message.text).has_value(), message.action == Action::move);
    EXPECT_EQ(parse_shoot(message.text).has_value(), message.action == Action::shoot);
    if (vector.at("direction") == "to_client") {
      EXPECT_EQ(encode_reply(message, Fork::none), bytes);
      continue;
    }
    for (std::size_t size = 0; size < bytes.size(); ++size) EXPECT_FALSE(request_size(bytes.substr(0, size)));
    EXPECT_EQ(request_size(bytes + bytes), bytes.size());
    EXPECT_EQ(decode_request(bytes, Fork::none), message);
  }
}

TEST(JungleCodec, AnImpossibleLengthIsRefusedFromItsFourBytes) {
  for (const char* length : {"00000000", "07000000", "01100000", "ffffffff"}) {
    EXPECT_THROW(request_size(boost::algorithm::unhex(std::string(length))), BadValue) << length;
  }
}

TEST(JungleCodec, OnlyMovesAndShotsThatAClientCanParsePass) {
  for (const std::string number : {"", "NaN", "nan", "inf", "-Infinity", "1E+10", "1E+39", "0E+99999999999", "1e", "+1",
                                   ".5", "-", " 1", "1 ", "0x10", "1.2.3", "１", "0.0000000000000000000001"}) {
    EXPECT_FALSE(parse_move(number + ",0,0|0,0,0|0")) << number;
    EXPECT_FALSE(parse_move("0,0,0|0,0," + number + "|0")) << number;
    EXPECT_FALSE(parse_move("0,0,0|0,0,0|" + number)) << number;
    EXPECT_FALSE(parse_shoot("1|0," + number + ",0|0,0,0")) << number;
  }
  for (const char* text : {"", "r", "0,0,0|0,0,0", "0,0|0,0,0|0", "0,0,0|0,0,0|0|", "0,0,0,0,0,0,0|0,0,0|0",
                           "0,0,0|0,0,0|0,5,5", "0,0,0|0,0,0|,5", "2|0,0,0|0,0,0", "|0,0,0|0,0,0"}) {
    EXPECT_FALSE(parse_move(text) || parse_shoot(text)) << text;
  }
  EXPECT_FALSE(parse_move("27,75,0,1,41|0,90,5,0|0,5").value().pose);
}

TEST(JungleCodec, AnAttackIsAPositiveIntegerPerhapsWithAVictim) {
  EXPECT_EQ(parse_attack("15").value().damage, 15);
  EXPECT_EQ(parse_attack("Red,20").value().victim, red);
  for (const char* text : {"", "0", "-5", "1.5", "NaN", "Red,", "Green,5", "Red,Red,5", "99999999999999999999"}) {
    EXPECT_FALSE(parse_attack(text)) << text;
  }
}

TEST(JungleCodec, ACardHasNoStraySeparatorAndNoNumberBeyondAnInt) {
  EXPECT_EQ(text_of({7, "a,b|c-d", std::int64_t{1} << 40, -1}), "7,a，b｜c－d,2147483647,0");
}

TEST(JungleCodec, ARoomListHasAsManyWholeEntriesAsFit) {
  std::vector<Card> owners(9, {1, std::string(106, 'a')});
  EXPECT_EQ(room_list(owners).size(), max_text_size);
  owners.back().played = 10;
  EXPECT_EQ(room_list(owners), room_list(std::span(owners).first(8)));
  EXPECT_EQ(room_list({}), "0");
}

TEST(JungleCodec, TheTraceHasNoPassword) {
  for (const Action action : {Action::login, Action::sign_up, Action{-1}}) {
    EXPECT_EQ(describe({action, "alice,secret"}).find("secret"), std::string::npos);
  }
}

Translator::Messages see(Translator& translator, int countdown, const std::optional<Result>& result = {}) {
  replication::MatchView stage;
  stage.phase = result ? match::Phase::over : match::Phase::playing;
  stage.result = result;
  stage.view = encode(parlor::jungle::Jungle::View{.countdown = countdown});
  return translator.see(encode(stage).node());
}

TEST(JungleNarrator, ASecondCountdownIsNotTold) {
  Translator translator(blue);
  EXPECT_EQ(see(translator, 4), (Translator::Messages{{Action::start_game, "0"}}));
  EXPECT_EQ(see(translator, 2), (Translator::Messages{{Action::show_timer, "3"}, {Action::show_timer, "2"}}));
  EXPECT_EQ(see(translator, 0), (Translator::Messages{{Action::show_timer, "1"}, {Action::start_play, "r"}}));
  for (const int countdown : {3, 2, 1, 0}) EXPECT_TRUE(see(translator, countdown).empty());
}

TEST(JungleNarrator, ADrawCountsAsPlayedAndEndsLikeAnExit) {
  Translator translator(red);
  see(translator, 0);
  see(translator, 0, Result{{}, "time"});
  Card card{2, "b", 4, 3};
  EXPECT_EQ(translator.farewell(false, {}, card),
            (Translator::Messages{{Action::update_result, "5,3"}, {Action::quit_battle, "r"}}));
}

TEST(JungleStandIn, AnyMapIsFittedIntoTheArena) {
  StandIn stand_in;
  EXPECT_FALSE(stand_in.shoot({}));
  stand_in.note(blue, {100, 50});
  stand_in.note(red, {120, 50});
  EXPECT_EQ(stand_in.move({100, 50}).at, (Vec{-5000, 0}));
  EXPECT_EQ(stand_in.move({120, 52}).at, (Vec{5000, -1000}));
  EXPECT_EQ(stand_in.move({1e9, -1e9}).at, parlor::jungle::half_size);
  for (const auto& [yaw, aim] : {std::pair{90.0, 0}, {180.0, 1024}, {0.0, 3072}, {449.99, 0}, {-630.0, 0}}) {
    EXPECT_EQ(stand_in.shoot({.yaw = yaw}).value().aim, aim) << yaw;
  }
}

}  // namespace
}  // namespace parlor::dialects::jungle
