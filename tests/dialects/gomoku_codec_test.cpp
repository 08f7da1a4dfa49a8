#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <array>
#include <boost/json.hpp>
#include <iostream>
#include <random>
#include <stdexcept>
#include <string>
#include <vector>

#include "frontends/dialects/gomoku/messages.h"
#include "frontends/dialects/gomoku/nrbf.h"
#include "support/jsonl.h"

namespace parlor::dialects::gomoku {
namespace {

namespace json = boost::json;
using namespace std::string_literals;
using testing::HasSubstr;

struct Vector {
  std::string name;
  std::string bytes;
  Message message;
  Flavor flavor;
  bool canonical;  // As BinaryFormatter writes it today, and not as Unity's legacy runtime does.
};

std::string from_hex(const std::string& hex) {
  std::string bytes;
  for (std::size_t i = 0; i < hex.size(); i += 2) bytes += static_cast<char>(std::stoi(hex.substr(i, 2), nullptr, 16));
  return bytes;
}

// Takes the fields by position, which is the same in both spellings.
Message message_of(int type, const json::object& fields) {
  const auto field = [&](int i) -> const json::value& { return fields.begin()[i].value(); };
  const auto number = [&](int i) { return field(i).to_number<std::int32_t>(); };
  const auto flag = [&](int i) { return field(i).as_bool(); };
  switch (type) {
    case 1: return HeartBeat{};
    case 2: return Enroll{json::value_to<std::optional<std::string>>(field(0)), flag(1)};
    case 3: return CreateRoom{number(0), flag(1)};
    case 4: return EnterRoom{number(0), Entry{number(1)}};
    case 5: return ExitRoom{number(0), flag(1)};
    case 6: return StartGame{number(0), flag(1), flag(2), flag(3)};
    case 7: return PlayChess{number(0), Chess{number(1)}, number(2), number(3), flag(4), Chess{number(5)}};
    default: throw std::out_of_range("a vector has an unknown type");
  }
}

std::vector<Vector> load_vectors() {
  std::vector<Vector> vectors;
  for (const char* file : {"gomoku.jsonl", "gomoku-variants.jsonl"}) {
    for (const json::value& line : test::read_jsonl("tests/dialects/vectors/"s + file)) {
      const auto text = [&](const char* key) {
        return json::value_to<std::optional<std::string>>(line.at(key)).value_or("");
      };
      vectors.push_back({.name = text("name"),
                         .bytes = from_hex(text("hex")),
                         .message = message_of(line.at("type").to_number<int>(), line.at("fields").as_object()),
                         .flavor = {.assembly = text("assembly"), .renamed = text("name").starts_with("renamed_")},
                         .canonical = !text("name").starts_with("legacy_")});
    }
  }
  return vectors;
}

std::string encoded(const Message& message, const Flavor& flavor = {.assembly = "Message"}) {
  std::string bytes;
  encode(message, flavor, bytes);
  return bytes;
}

std::string body_of(const Message& message) { return encoded(message).substr(4); }

std::string body_of(std::string_view class_name, std::vector<nrbf::Member> members) {
  std::string body;
  nrbf::write({.assembly = "Message", .class_name = class_name, .members = std::move(members)}, body);
  return body;
}

// Decodes from a buffer of the exact size, so that AddressSanitizer sees a read past its end.
Message decoded(std::uint16_t type, std::string_view body, Flavor& flavor) {
  const std::vector<char> exact(body.begin(), body.end());
  return decode({.type = type, .body = {exact.data(), exact.size()}, .size = body.size() + 4}, flavor).value();
}

Message decoded(std::uint16_t type, std::string_view body) {
  Flavor flavor;
  return decoded(type, body, flavor);
}

// Why the body is refused.
std::string complaint(std::uint16_t type, std::string_view body) {
  try {
    return "accepted as " + describe(decoded(type, body));
  } catch (const Malformed& error) {
    return error.what();
  }
}

std::string replaced(std::string text, const std::string& from, const std::string& to) {
  return text.replace(text.find(from), from.size(), to);
}

TEST(GomokuCodec, DecodesEveryVector) {
  const std::vector<Vector> vectors = load_vectors();
  EXPECT_EQ(vectors.size(), 92U + 18U);
  for (const Vector& vector : vectors) {
    SCOPED_TRACE(vector.name);
    const Frame frame = next_frame(vector.bytes).value();
    Flavor flavor;
    EXPECT_EQ(frame.size, vector.bytes.size());
    EXPECT_EQ(decode(frame, flavor), vector.message);
    EXPECT_EQ(flavor, vector.flavor);
  }
}

TEST(GomokuCodec, EncodesEveryCanonicalVectorByteForByte) {
  for (const Vector& vector : load_vectors()) {
    if (!vector.canonical) continue;
    EXPECT_EQ(encoded(vector.message, vector.flavor), vector.bytes) << vector.name;
  }
}

TEST(GomokuCodec, FramesFollowOneAnother) {
  std::string stream = encoded(HeartBeat{});
  encode(ExitRoom{.room = 7}, {.assembly = "Message"}, stream);
  EXPECT_EQ(next_frame(stream).value().size, 4U);
  EXPECT_EQ(stream.substr(4), encoded(ExitRoom{.room = 7}));
}

TEST(GomokuCodec, WaitsForTheWholeFrame) {
  const std::string bytes = encoded(PlayChess{});
  for (std::size_t size = 0; size < bytes.size(); ++size) EXPECT_FALSE(next_frame(bytes.substr(0, size))) << size;
}

TEST(GomokuCodec, RefusesALengthBelowTheHeader) {
  for (char length = 0; length < 4; ++length) EXPECT_THROW(next_frame(length + "\0\1\0"s), Malformed);
}

TEST(GomokuCodec, SkipsUnknownTypes) {
  Flavor flavor;
  for (const std::uint16_t type : std::array<std::uint16_t, 4>{0, 8, 0x0101, 0xFFFF}) {
    EXPECT_EQ(decode({.type = type, .body = "junk", .size = 8}, flavor), std::nullopt) << type;
  }
}

TEST(GomokuCodec, OnlyAnAcceptedBodyChangesTheFlavor) {
  const Flavor known{.assembly = "Assembly-CSharp", .renamed = true};
  Flavor flavor = known;
  EXPECT_EQ(decoded(1, "", flavor), Message(HeartBeat{}));
  EXPECT_THROW(decoded(5, body_of("Multiplay.ExitRoom", {{"RoomId", true}}), flavor), Malformed);
  EXPECT_EQ(flavor, known);
}

TEST(GomokuCodec, ToleratesWhatDotNetDoes) {
  const Message expected = PlayChess{.chess = Chess::white, .x = 3, .y = 4};
  const std::string body = body_of("Multiplay.PlayChess", {{"Y", 4},
                                                           {"Extra", nrbf::String("dropped")},
                                                           {"roomid", 9},  // In the wrong case.
                                                           {"Chess", 2},   // As a plain int.
                                                           {"X", 3}});
  EXPECT_EQ(decoded(7, body), expected);
  EXPECT_EQ(decoded(7, body + "after the end"), expected);
  EXPECT_EQ(decoded(5, replaced(body_of(ExitRoom{.ok = true}), "\1\x0B", "\2\x0B")), Message(ExitRoom{.ok = true}));

  const std::string described_twice = body_of(
      "Multiplay.PlayChess", {{"Chess", nrbf::Enum{"Multiplay.Chess", 1}}, {"Challenger", nrbf::Enum{"Other", 3}}});
  EXPECT_EQ(decoded(7, described_twice), Message(PlayChess{.chess = Chess::black, .winner = Chess::draw}));
}

TEST(GomokuCodec, SaysWhatIsWrongWithABody) {
  const std::string enroll = body_of(Enroll{.name = "Alice"});
  const std::string play = body_of(PlayChess{});
  EXPECT_THAT(complaint(2, ""), HasSubstr("frame ends before"));
  EXPECT_THAT(complaint(2, R"({"Name":"Alice"})"), HasSubstr("does not start with a BinaryFormatter header"));
  EXPECT_THAT(complaint(2, replaced(enroll, "\xFF\1", "\xFF\2")), HasSubstr("not of version 1"));
  EXPECT_THAT(complaint(2, replaced(enroll, "Alice", "Al\xFFne")), HasSubstr("not valid UTF-8"));
  EXPECT_THAT(complaint(2, replaced(enroll, "\6\3", "\x09\3")), HasSubstr("neither a string nor null"));
  EXPECT_THAT(complaint(2, replaced(enroll, "Suc\1", "Suc\7")), HasSubstr("not a bool, an int, a string or an enum"));
  EXPECT_THAT(complaint(2, replaced(enroll, "\x0B", "\x0A")), HasSubstr("end record"));
  EXPECT_THAT(complaint(3, enroll), HasSubstr("calls for the class Multiplay.CreatRoom or CreateRoom"));
  EXPECT_THAT(complaint(7, body_of("Multiplay.PlayChess", {{"X", true}})), HasSubstr("member X has the wrong type"));
  EXPECT_THAT(complaint(7, replaced(play, "value__", "value_x")), HasSubstr("not an enum"));
  EXPECT_THAT(complaint(7, replaced(play, "\5\xFD", "\5\xFB")), HasSubstr("not described before"));
}

TEST(GomokuCodec, BoundsTheMemberCount) {
  std::vector<nrbf::Member> members(nrbf::max_members, {"Extra", 0});
  EXPECT_EQ(decoded(2, body_of("Enroll", members)), Message(Enroll{}));
  members.push_back({"Extra", 0});
  EXPECT_THAT(complaint(2, body_of("Enroll", members)), HasSubstr("17 members; the limit is 16"));
  EXPECT_THAT(complaint(2, replaced(body_of(Enroll{}), "Enroll\2\0\0\0"s, "Enroll\xFF\xFF\xFF\xFF")),
              HasSubstr("-1 members"));
}

TEST(GomokuCodec, BoundsTheLengthOfAString) {
  const auto with_length = [](const std::string& length) {
    return replaced(body_of(Enroll{.name = "Ivy"}), "\3Ivy", length + "Ivy");
  };
  EXPECT_EQ(decoded(2, with_length("\x83\x80\x80\x80\0"s)), Message(Enroll{.name = "Ivy"}));
  EXPECT_THAT(complaint(2, with_length("\x83\x80\x80\x80\x80\0"s)), HasSubstr("more than 5 bytes"));
  EXPECT_THAT(complaint(2, with_length("\x83\x80\x80\x80\x10")), HasSubstr("frame ends before"));  // 2^32 + 3
}

TEST(GomokuCodec, RefusesNestedObjects) {
  const std::string nested = replaced(body_of(EnterRoom{}), "value__\0\x08"s, "value__\4\1Z\2\0\0\0"s);
  EXPECT_THAT(complaint(4, nested), HasSubstr("not an enum"));
}

TEST(GomokuCodec, EchoesTheLargestRequestItAccepts) {
  const Message largest = Enroll{.name = std::string(max_name_size, 'n')};
  for (const bool renamed : {false, true}) {
    const std::string bytes = encoded(largest, {.assembly = std::string(max_assembly_size, 'a'), .renamed = renamed});
    Flavor flavor;
    EXPECT_EQ(decode(next_frame(bytes).value(), flavor), largest);
  }
  EXPECT_THAT(complaint(2, body_of(Enroll{.name = std::string(max_name_size + 1, 'n')})),
              HasSubstr("name is 65001 bytes long"));
  EXPECT_THAT(complaint(2, encoded(Enroll{}, {.assembly = std::string(max_assembly_size + 1, 'a')}).substr(4)),
              HasSubstr("assembly is 257 bytes long"));
}

TEST(GomokuCodec, NeverWrapsTheFrameLength) {
  Enroll enroll{.name = std::string(max_name_size, 'n')};
  enroll.name->append(0xFFFF - encoded(enroll).size(), 'n');
  EXPECT_EQ(next_frame(encoded(enroll)).value().size, 0xFFFFU);

  enroll.name->push_back('n');
  std::string out = "earlier frames";
  EXPECT_THROW(encode(enroll, {.assembly = "Message"}, out), std::length_error);
  EXPECT_EQ(out, "earlier frames");
}

TEST(GomokuCodec, RefusesEveryTruncatedBody) {
  for (const Vector& vector : load_vectors()) {
    const Frame frame = next_frame(vector.bytes).value();
    for (std::size_t size = 0; size < frame.body.size(); ++size) {
      ASSERT_THROW(decoded(frame.type, frame.body.substr(0, size)), Malformed) << vector.name << " cut to " << size;
    }
  }
}

void mutate(std::string& body, std::mt19937& random) {
  const std::size_t at = random() % body.size();
  switch (random() % 4) {
    case 0: body[at] = static_cast<char>(random()); break;
    case 1: body[at] = static_cast<char>(random() % 16); break;  // Where the tags and kinds are.
    case 2: body.insert(at, body.substr(random() % body.size(), random() % 32)); break;
    default: body.erase(at, 1 + random() % 4); break;
  }
}

// Pass --gtest_random_seed=N to repeat a run.
TEST(GomokuCodec, MutatedBodyIsRefusedOrSurvivesARoundTrip) {
  const int seed = testing::UnitTest::GetInstance()->random_seed();
  std::cout << "seed " << seed << '\n';
  std::mt19937 random(seed);
  int accepted = 0;
  for (const Vector& vector : load_vectors()) {
    const Frame frame = next_frame(vector.bytes).value();
    if (frame.body.empty()) continue;
    for (int round = 0; round < 300; ++round) {
      std::string body(frame.body);
      for (int i = 0; i <= round % 3; ++i) mutate(body, random);
      Flavor flavor;
      Message message;
      try {
        message = decoded(frame.type, body, flavor);
      } catch (const Malformed&) {
        continue;
      }
      ++accepted;
      ASSERT_EQ(decoded(frame.type, encoded(message, flavor).substr(4)), message) << vector.name;
    }
  }
  EXPECT_GT(accepted, 0);
}

TEST(GomokuCodec, DescribesAMessageOnOneLine) {
  EXPECT_EQ(describe(HeartBeat{}), "HeartBeat");
  EXPECT_EQ(describe(Enroll{}), "Multiplay.Enroll Name=null Suc=false");
  EXPECT_EQ(describe(PlayChess{.room = -5, .chess = Chess::white, .x = 7, .y = 8, .ok = true}),
            "Multiplay.PlayChess RoomId=-5 Chess=2 X=7 Y=8 Suc=true Challenger=0");
  EXPECT_EQ(describe(Enroll{.name = "two\nlines"}).find('\n'), std::string::npos);
}

}  // namespace
}  // namespace parlor::dialects::gomoku
