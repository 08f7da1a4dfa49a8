#include <gtest/gtest.h>

#include <boost/algorithm/hex.hpp>
#include <boost/json.hpp>
#include <iostream>
#include <random>

#include "base/text.h"
#include "frontends/dialects/landlord/messages.h"
#include "parlor/data.h"
#include "support/jsonl.h"

namespace parlor::dialects::landlord {
namespace {

namespace json = boost::json;
using doudizhu::Cards;

std::vector<json::value> vectors() { return test::read_jsonl("tests/dialects/vectors/landlord.jsonl"); }

litjson::String string_of(const json::value& text) { return json::value_to<litjson::String>(text); }

std::string bytes_in(const json::value& vector) { return boost::algorithm::unhex(*string_of(vector.at("hex"))); }

Message message_in(const json::value& vector) {
  const json::value& fields = vector.at("fields");
  return {Type{fields.at("msgType").to_number<std::int32_t>()}, string_of(fields.at("msg"))};
}

PlayerRecord record_of(const json::value& fields) {
  const auto number = [&](const char* key) { return fields.at(key).to_number<std::int32_t>(); };
  return {number("id"), string_of(fields.at("nickName")), PlayerState{number("state")},
          string_of(fields.at("cardsIds")), Side{number("scale")}};
}

std::string header_for(std::uint32_t size) {
  return {static_cast<char>(size), static_cast<char>(size >> 8), static_cast<char>(size >> 16),
          static_cast<char>(size >> 24)};
}

Message decoded(const std::string& body) {
  return decode(header_for(4 + static_cast<std::uint32_t>(body.size())) + body);
}

std::string repeated(std::string_view text, int times) {
  std::string all;
  while (times-- > 0) all += text;
  return all;
}

TEST(LandlordCodec, ReadsAndWritesEveryVectorByteForByte) {
  EXPECT_EQ(vectors().size(), 77U);
  for (const json::value& vector : vectors()) {
    SCOPED_TRACE(vector.at("name"));
    const std::string bytes = bytes_in(vector);
    EXPECT_EQ(frame_size(bytes + bytes), bytes.size());
    EXPECT_EQ(decode(bytes), message_in(vector));
    EXPECT_EQ(encode(message_in(vector)), bytes);
  }
}

TEST(LandlordCodec, WritesTheRecordsOfEveryVector) {
  int checked = 0;
  for (const json::value& vector : vectors()) {
    const json::value* inner = vector.as_object().if_contains("inner");
    if (!inner || !inner->is_structured()) continue;
    std::vector<PlayerRecord> players;
    for (const json::value& player : inner->is_array() ? inner->as_array() : json::array()) {
      players.push_back(record_of(player));
    }
    EXPECT_EQ(inner->is_array() ? text_of(players) : text_of(record_of(*inner)), message_in(vector).text);
    ++checked;
  }
  EXPECT_EQ(checked, 26);
}

TEST(LandlordCodec, WaitsForTheWholeFrame) {
  const std::string bytes = encode({Type::send_cards, "0,1"});
  for (std::size_t size = 0; size < bytes.size(); ++size) EXPECT_FALSE(frame_size(bytes.substr(0, size))) << size;
}

TEST(LandlordCodec, RefusesAnImpossibleLengthAsSoonAsItIsRead) {
  for (const std::uint32_t size : {0U, 4U, 65'537U, 0xffffffffU}) EXPECT_THROW(frame_size(header_for(size)), BadValue);
  for (const std::uint32_t size : {5U, 65'536U}) EXPECT_FALSE(frame_size(header_for(size)));
}

TEST(LandlordCodec, ReadsKeysAsLitJsonDoes) {
  EXPECT_EQ(decoded("{}"), Message{});
  EXPECT_EQ(decoded(R"( { "msg": "\/\u6597地", "other": [1], "msgType": 6 } )"), (Message{Type::send_cards, "/斗地"}));
  EXPECT_EQ(decoded(R"({"msgType":6,"msgType":2})"), Message{Type::ready_begin});
}

TEST(LandlordCodec, HalfOfASurrogatePairBecomesAReplacementCharacter) {
  EXPECT_EQ(decoded(R"({"msg":"a\uD83D"})").text, "a\uFFFD");
  EXPECT_EQ(decoded(R"({"msg":"\ude00\uD83D\uD83D\uDE00"})").text, "\uFFFD\uFFFD😀");
  EXPECT_EQ(decoded(R"({"msg":"\\uD83D"})").text, R"(\uD83D)");
}

TEST(LandlordCodec, RefusesWhatLitJsonThrowsOn) {
  for (const char* body : {R"({"msgType":"6"})", R"({"msgType":6.0})", R"({"msgType":null})",
                           R"({"msgType":4294967302})", R"({"msg":1})", R"({"msg":{}})", R"({"msg":[]})",
                           R"({"msgType":6,})", "{}x", "\uFEFF{}", R"({"msg":"\uD8)", "{\\", "null", " "}) {
    EXPECT_THROW(decoded(body), BadValue) << body;
  }
  EXPECT_THROW(decoded(std::string(60'000, '[')), BadValue);
}

TEST(LandlordCodec, ADamagedFrameIsRefusedOrGivesValidText) {
  const unsigned seed = testing::UnitTest::GetInstance()->random_seed();
  std::cout << "seed " << seed << "\n";
  std::mt19937 random(seed);
  for (const json::value& vector : vectors()) {
    for (int round = 0; round < 50; ++round) {
      std::string bytes = bytes_in(vector);
      const std::size_t position = random() % bytes.size();
      bytes[position] = static_cast<char>(random());
      try {
        const Message message = decode(bytes);
        EXPECT_TRUE(is_utf8(message.text.value_or("")));
        EXPECT_EQ(decode(encode(message)), message);
      } catch (const BadValue&) {
        continue;
      }
    }
  }
}

TEST(LandlordCodec, CardsAreNumbersJoinedByCommas) {
  EXPECT_EQ(text_of(Cards{0, 7, 53}), "0,7,53");
  EXPECT_EQ(text_of(Cards{}), "");
  EXPECT_EQ(parse_cards("53,0,7"), (Cards{53, 0, 7}));
  EXPECT_EQ(parse_cards(""), Cards{});
  for (const char* text : {",", "1,", ",1", "1,,2", "1 2", " ", "1.5", "0x1", "4294967296", "你好"}) {
    EXPECT_EQ(parse_cards(text), std::nullopt) << text;
  }
}

TEST(LandlordCodec, AListWithTheLongestNamesAndHandFitsTheClientsBuffer) {
  const Cards hand{34, 35, 36, 37, 38, 39, 40, 41, 42, 43, 44, 45, 46, 47, 48, 49, 50, 51, 52, 53};
  for (const auto& [character, kept] : {std::pair{"x", 56}, {"\"", 14}, {"\\", 14}, {"牌", 8}, {"😀", 4}}) {
    const std::string name = litjson::cut_for_nesting(repeated(character, 200), max_name_size);
    EXPECT_EQ(name, repeated(character, kept));
    std::vector<PlayerRecord> players(3, {.id = 3, .name = name, .cards = ""});
    players[0].cards = text_of(hand);
    EXPECT_LE(encode({Type::all_players, text_of(players)}).size(), client_buffer_size) << character;
  }
  EXPECT_EQ(litjson::cut_for_nesting("a" + repeated("😀", 4), max_name_size), "a" + repeated("😀", 3));
}

TEST(LandlordCodec, ALogLineHoldsNoRawText) {
  EXPECT_EQ(describe({Type::send_cards, "0\n1"}), R"(SEND_CARDS "0\x0a1")");
  EXPECT_EQ(describe({Type{-1}}), "type -1 null");
}

}  // namespace
}  // namespace parlor::dialects::landlord
