#include <gtest/gtest.h>
#include <rapidcheck.h>

#include <boost/algorithm/hex.hpp>

#include "base/inspect.h"
#include "base/json.h"
#include "base/patch.h"
#include "base/text.h"
#include "parlor/random.h"
#include "support/json.h"

namespace parlor::test {
namespace {

std::string unhex(std::string_view hex) { return boost::algorithm::unhex(std::string(hex)); }

/// From a small alphabet, so that two values often have parts in common.
Json any_value(int depth) {
  const int kind = *rc::gen::inRange(0, depth > 0 ? 7 : 3);
  if (kind == 0) return *rc::gen::element(Json(), Json(true), Json(0.25), Json("long enough to be worth keeping"));
  if (kind == 1) return *rc::gen::arbitrary<std::int64_t>();
  if (kind == 2) return *rc::gen::inRange(0, 3);
  Json value = kind < 5 ? Json(boost::json::array()) : Json(boost::json::object());
  for (int count = *rc::gen::inRange(0, 5); count > 0; --count) {
    if (value.is_array()) value.as_array().push_back(any_value(depth - 1));
    if (value.is_object()) value.as_object()[std::string(1, *rc::gen::inRange('a', 'f'))] = any_value(depth - 1);
  }
  return value;
}

TEST(MessagePack, EachValueHasTheShortestFormOfTheSpecification) {
  for (const auto& [text, hex] : std::vector<std::pair<std::string, std::string>>{
           {"[null,false,true]", "93c0c2c3"},
           {"[127,128,255,256,65536]", "957fcc80ccffcd0100ce00010000"},
           {"[4294967296,18446744073709551615]", "92cf0000000100000000cfffffffffffffffff"},
           {"[-32,-33,-128,-129,-32769]", "95e0d0dfd080d1ff7fd2ffff7fff"},
           {"[-2147483649,-9223372036854775808]", "92d3ffffffff7fffffffd38000000000000000"},
           {"0.30000000000000004", "cb3fd3333333333334"},
           {R"({"é":{"$bin":"AP8="}})", "81a2c3a9c40200ff"},
           {'"' + std::string(32, 'D') + '"', "d920" + std::string(64, '4')},
           {"[0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0]", "dc0010" + std::string(32, '0')},
       }) {
    EXPECT_EQ(from_json(text).encoded(), unhex(hex)) << text;
    EXPECT_EQ(to_json(Node(unhex(hex))), text);
    EXPECT_FALSE(inspect(unhex(hex))) << text;
  }
}

TEST(MessagePack, LongerFormsReadAlike) {
  EXPECT_EQ(to_json(Node(unhex("df00000001db0000000161dd00000003ca3fc00000d007cf0000000000000001"))),
            R"({"a":[1.5,7,1]})");
}

TEST(MessagePack, ValuesOutsideJsonAreReadableButRefused) {
  for (const char* hex : {"91d40100", "91c70105ff", "cb7ff8000000000000", "ca7f800000", "a1ff", "a3eda080", "810101"}) {
    const auto flaw = inspect(unhex(hex));
    EXPECT_TRUE(flaw && flaw->readable) << hex;
  }
}

TEST(MessagePack, AnyBytesAreRefusedOrSafeToWalk) {
  EXPECT_TRUE(rc::check([] {
    std::string bytes(data_of(any_value(3)).encoded());
    const std::size_t at = *rc::gen::inRange<std::size_t>(0, bytes.size());
    const auto cut = inspect(bytes.substr(0, at));
    RC_ASSERT(cut && !cut->readable);
    bytes[at] = *rc::gen::arbitrary<char>();
    if (!inspect(bytes)) RC_ASSERT(!inspect(from_json(to_json(Node(bytes))).encoded()));
  }));
}

TEST(Patch, TheOldValuePlusThePatchIsTheNew) {
  EXPECT_TRUE(rc::check([] {
    const Json before = any_value(4);
    const Json after = any_value(4);
    const Data patch = diff(data_of(before).node(), data_of(after).node());
    RC_ASSERT(json_of(apply_patch(data_of(before).node(), patch.node()).node()) == after);
  }));
}

TEST(Patch, CarriesOnlyWhatChanged) {
  const Data before = from_json(R"({"moves":[[1,1],[2,2],[3,3]],"same":"text","gone":1})");
  const Data after = from_json(R"({"moves":[[1,1],[2,2],[3,3],[7,7]],"same":"text","new":2})");
  EXPECT_EQ(to_json(diff(before.node(), after.node()).node()), R"({"moves":[4,[3,[[7,7]]]],"new":[2],"gone":[]})");
}

TEST(Patch, BytesThatMatchAcrossTheEndOfAListOrAMapAreNotTakenForTheSameValue) {
  for (const auto& [before, after] :
       {std::pair{R"([[1,1,1],2,"long enough to be worth keeping"])", R"([[1,1],1,"long enough to be worth keeping"])"},
        {R"({"m":{"a":1,"b":2},"b":3})", R"({"m":{"a":1},"b":2})"}}) {
    const Data patch = diff(from_json(before).node(), from_json(after).node());
    EXPECT_EQ(to_json(apply_patch(from_json(before).node(), patch.node()).node()), after);
  }
}

struct Inner {
  std::uint8_t small = 1;
};
PARLOR_FIELDS(Inner, small)
struct Outer {
  Inner inner;
  std::optional<std::string> note;
};
PARLOR_FIELDS(Outer, inner, note)

std::string complaint(std::string_view text, Missing missing = Missing::refuse) {
  try {
    return to_json(encode(decode<Outer>(from_json(text).node(), missing)).node());
  } catch (const BadValue& error) {
    return error.what();
  }
}

TEST(Fields, AnErrorNamesTheField) {
  EXPECT_EQ(complaint(R"({"inner":{"small":7.0},"extra":1})"), R"({"inner":{"small":7},"note":null})");
  EXPECT_EQ(complaint(R"({"inner":{"small":256}})"), "inner: small: expected a number from 0 to 255");
  EXPECT_EQ(complaint(R"({"inner":{"small":-1}})"), "inner: small: expected a number from 0 to 255");
  EXPECT_EQ(complaint(R"({"inner":{"small":"1"}})"), "inner: small: expected a number");
  EXPECT_EQ(complaint(R"({"inner":{}})"), "inner: small: missing");
  EXPECT_EQ(complaint("{}", Missing::keep_default), R"({"inner":{"small":1},"note":null})");
}

TEST(Random, IsChaCha20) {
  EXPECT_EQ(Random{}.next(), 0x903df1a0ade0b876);  // the first test vector of RFC 8439, appendix A.1
}

TEST(Random, ShufflesEvenly) {
  Random random = Random::from_number(1);
  std::map<std::array<int, 3>, int> orders;
  for (int round = 0; round < 6000; ++round) {
    std::array cards{0, 1, 2};
    random.shuffle(cards);
    ++orders[cards];
  }
  ASSERT_EQ(orders.size(), 6);
  for (const auto& [order, count] : orders) EXPECT_NEAR(count, 1000, 120);
}

TEST(Json, TextThatIsNotUnicodeCanBeLeftToInspection) {
  for (const char* text : {R"(["\ud83c"])", R"(["\udf89\ud83c\n"])", R"({"\uD83Cx":1})", "[\"\xe4\"]"}) {
    EXPECT_THROW(from_json(text), BadValue) << text;
    const std::optional<Flaw> flaw = inspect(from_json_with_any_text(text).encoded());
    EXPECT_TRUE(flaw && flaw->readable) << text;
  }
  for (const char* text : {R"(["\ud83c\udf89"])", R"(["\\ud83c"])", R"(["\"\u68cb"])"})
    EXPECT_EQ(from_json_with_any_text(text), from_json(text)) << text;
  for (const char* text : {R"([\ud83c])", R"(["\)", R"(["\ud83"])"})
    EXPECT_THROW(from_json_with_any_text(text), BadValue) << text;
}

TEST(Text, QuotingLeavesNoWayToForgeALogLine) {
  EXPECT_EQ(quote("a\n\x1b[0m\" 棋\xff\xe4"), R"("a\x0a\x1b[0m\" 棋\xff\xe4")");
  EXPECT_TRUE(rc::check([](const std::string& bytes, bool with_chinese) {
    std::string text = bytes;
    while (with_chinese && text.size() < 300) text += "中";
    RC_ASSERT(is_label(quote(text), 220));
  }));
}

TEST(Text, ALabelIsVisibleAndLeavesItsSurroundingsAlone) {
  for (const char* label : {"Ada", "棋手 7", "<script>", "👩\u200d💻"}) EXPECT_TRUE(is_label(label, 8)) << label;
  for (const char* label : {"", " ", "\u200b", "a\xe2\x80\xae", "a\tb", "123456789"})
    EXPECT_FALSE(is_label(label, 8));  // NOLINT(*-bidirectional)
}

}  // namespace
}  // namespace parlor::test
