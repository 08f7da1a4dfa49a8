#include "base/compact_patch.h"

#include <gmock/gmock.h>

#include <boost/algorithm/hex.hpp>

#include "base/compact_type.h"
#include "base/inspect.h"
#include "base/json.h"
#include "base/patch.h"
#include "parlor/random.h"
#include "testkit/lossy_client.h"

namespace parlor::test::compact_patch_test {
namespace {

using enum Type::Kind;
using testing::HasSubstr;
using testing::ThrowsMessage;

/// Makes types, and values of them. Each value draws from a seed of its own, and a later version replaces only some of
/// its parts' seeds. So two versions have much in common.
class Sampler {
 public:
  explicit Sampler(std::uint64_t seed) : random_(Random::from_number(seed)) {}

  Type type(int depth) {
    const auto kinds =
        std::array{boolean, int32, int64, real, text, choice, any, optional, list, map, variant, record, record};
    Type made{kinds[random_.below(depth > 0 ? static_cast<int>(kinds.size()) : 7)]};
    if (made.kind == real) made.scale = std::array{0, 1, 3, 100}[random_.below(4)];
    if (made.kind == choice) made.choices = {"red", "green", "blue"};
    if (made.kind == optional || made.kind == list || made.kind == map) made.parts = {type(depth - 1)};
    if (made.kind == record) made = record_type(depth, "");
    if (made.kind == variant) made.parts = {record_type(depth, "one"), record_type(depth, "other")};
    return made;
  }

  Data value(const Type& type, std::uint64_t version) {
    version_ = version;
    return part(type, 1);
  }

 private:
  Type record_type(int depth, const std::string& tag) {
    Type made{.kind = record, .tag = tag, .packed = tag.empty() && random_.below(3) == 0};
    made.omits_nulls = !made.packed && random_.below(2) == 0;
    for (int count = random_.below(depth == 1 ? 19 : 4); count > 0; --count)
      made.fields.push_back({std::to_string(count) + std::string(random_.below(2) * 32, 'x'), type(depth - 1)});
    return made;
  }

  /// `place` names the part within the whole value.
  Data part(const Type& type, std::uint64_t place) {
    const bool is_new = Random::from_number(place + version_ * 7919).below(4) == 0;
    Random random = Random::from_number(is_new ? place ^ version_ << 48 : place);
    const auto child = [&](const Type& of, std::uint64_t index) { return part(of, place * 331 + index + 1); };
    const auto number = [&](int bits) { return static_cast<std::int64_t>(random.next()) >> (63 - random.below(bits)); };
    switch (type.kind) {
      case boolean: return encode(random.below(2) == 0);
      case int32: return encode(number(32));
      case int64: return encode(number(64));
      case real: return encode(static_cast<double>(number(50)) / (type.scale == 0 ? 7 : type.scale));
      case text: return encode(std::array{"", "a", "棋手"}[random.below(3)]);
      case choice: return encode(std::array{"", "red", "green", "blue"}[random.below(4)]);
      case any:
        return from_json(std::array{"7", R"({"a":[1,2,3,4,5]})", R"({"a":[1,2,3,4,6],"b":null})"}[random.below(3)]);
      case optional: return random.below(3) == 0 ? Data() : child(type.parts[0], 0);
      case variant: return child(type.parts[random.below(2)], 0);
      case list: {
        std::vector<Data> items(random.below(type.parts[0].kind <= real ? 300 : 4));
        for (std::size_t index = 0; index < items.size(); ++index) items[index] = child(type.parts[0], index);
        return encode(items);
      }
      case map: {
        std::map<std::string, Data> entries;
        for (int key = 0; key < 4; ++key) {
          if (random.below(2) == 0) entries[std::string(key, 'k')] = child(type.parts[0], key);
        }
        return encode(entries);
      }
      case record: break;
    }
    std::string entries;
    std::size_t count = type.tag.empty() ? 0 : 1;
    if (!type.tag.empty()) Writer(entries).text("do").text(type.tag);
    for (std::size_t index = 0; index < type.fields.size(); ++index) {
      const Data field = child(type.fields[index].type, index);
      if (type.omits_nulls && field == Data()) continue;
      if (!type.packed) Writer(entries).text(type.fields[index].name);
      entries += field.encoded();
      ++count;
    }
    std::string head;
    if (type.packed) Writer(head).list(count);
    if (!type.packed) Writer(head).map(count);
    return Data(head + entries);
  }

  Random random_;
  std::uint64_t version_ = 0;
};

TEST(CompactPatch, AnyEarlierValuePlusThePatchIsTheNewOne) {
  for (std::uint64_t seed = 1; seed <= 300; ++seed) {
    SCOPED_TRACE("seed " + std::to_string(seed));
    Sampler sampler(seed);
    const Type type = read_compact_type(describe_compact_type(sampler.type(3)).node());
    const Data after = sampler.value(type, 3);
    ASSERT_EQ(CompactReader(compact_whole(type, after.node())).whole(type), after);
    for (std::uint64_t version = 0; version <= 3; ++version) {
      const Data before = sampler.value(type, version);
      const std::string patch = compact_diff(type, before.node(), after.node());
      ASSERT_EQ(patch.empty(), before == after);
      ASSERT_EQ(to_json(apply_compact(type, before.node(), patch).node()), to_json(after.node()));
    }
  }
}

TEST(CumulativePatch, ItMakesTheNewValueOfEachEarlierOneAndOfItself) {
  for (std::uint64_t seed = 1; seed <= 200; ++seed) {
    SCOPED_TRACE("seed " + std::to_string(seed));
    Sampler sampler(seed);
    const Type type = sampler.type(3);
    std::vector<Data> values;
    for (std::uint64_t version = 0; version < 2 + seed % 4; ++version) values.push_back(sampler.value(type, version));
    std::vector<Node> held;
    std::ranges::transform(values, std::back_inserter(held), &Data::node);
    const Node after = held.back();
    const std::span earlier = std::span(held).first(held.size() - 1);

    const std::string patch = cumulative_diff(type, earlier, after);
    const std::optional<Data> plain = cumulative_diff(earlier, after);
    ASSERT_EQ(patch.empty(), std::ranges::count(held, after) == std::ssize(held));
    ASSERT_EQ(patch.empty(), !plain);
    for (const Node before : held) {
      ASSERT_TRUE(testkit::is_same_value(apply_compact(type, before, patch, true).node(), after));
      ASSERT_TRUE(!plain || testkit::is_same_value(apply_patch(before, plain->node()).node(), after));
    }
  }
}

TEST(CompactPatch, OneThatIsCutShortIsRefusedAndASpoiledOneDoesNoHarm) {
  for (std::uint64_t seed = 1; seed <= 300; ++seed) {
    SCOPED_TRACE("seed " + std::to_string(seed));
    Sampler sampler(seed);
    const Type type = sampler.type(3);
    const Data before = sampler.value(type, 0);
    std::string patch = compact_diff(type, before.node(), sampler.value(type, 1).node());
    if (patch.size() < 2) continue;
    Random random = Random::from_number(seed);
    const int at = 1 + random.below(static_cast<int>(patch.size()) - 1);
    EXPECT_THROW(apply_compact(type, before.node(), patch.substr(0, at)), BadValue);
    patch[at] = static_cast<char>(random.below(256));
    try {
      EXPECT_TRUE(is_one_value(apply_compact(type, before.node(), patch).encoded()));
    } catch (const BadValue& error) {
      EXPECT_STRNE(error.what(), "");
    }
  }
}

struct Unit {
  int x = 5000;
  int y = 5000;
  int hp = 100;
};
PARLOR_FIELDS(Unit, x, y, hp)

std::size_t bytes_to_move(std::size_t units, std::size_t stride) {
  const std::vector<Unit> before(units);
  std::vector<Unit> after = before;
  for (std::size_t index = 0; index < units; index += stride) after[index] = {5020, 4980};
  return compact_diff(type_of<std::vector<Unit>>(), encode(before).node(), encode(after).node()).size();
}

TEST(CompactPatch, ItsSizeGoesByWhatHasChanged) {
  EXPECT_LE(bytes_to_move(200, 1), 200 * 3 + 8);
  EXPECT_LE(bytes_to_move(2000, 20), 100 * 5 + 8);
}

TEST(CompactPatch, AFewBytesCannotMakeALargeValue) {
  const Type item{.kind = record, .fields = {{std::string(1000, 'k'), {boolean}}}};
  std::string patch;
  append_varint(patch, 2000);
  append_varint(patch, 2000);
  patch.append(1 + 2000, '\0');
  EXPECT_THAT([&] { apply_compact({.kind = list, .parts = {item}}, Node("\x90"), patch); },
              ThrowsMessage<BadValue>(HasSubstr("above 1 MiB")));
}

TEST(CompactPatch, WhatNoClientCouldTakeIsRefusedByTheWriter) {
  const auto write = [](const Type& type, const Data& value) { return [=] { compact_whole(type, value.node()); }; };
  const Data infinity(boost::algorithm::unhex(std::string("cb7ff0000000000000")));
  EXPECT_THAT(write({text}, encode("\xff")), ThrowsMessage<BadValue>(HasSubstr("UTF-8")));
  EXPECT_THAT(write({real}, infinity), ThrowsMessage<BadValue>(HasSubstr("finite")));
  EXPECT_THAT(write({any}, infinity), ThrowsMessage<BadValue>(HasSubstr("finite")));
  EXPECT_THAT(write(type_of<std::map<std::string, int>>(), from_json(R"({"$bin":1})")),
              ThrowsMessage<BadValue>(HasSubstr("$bin")));
  for (const char* unit : {R"({"y":1,"x":2,"hp":3})", R"({"x":1,"y":2})", R"({"x":1,"y":2,"hp":3,"mp":4})"})
    EXPECT_THAT(write(type_of<Unit>(), from_json(unit)), ThrowsMessage<BadValue>(HasSubstr("does not fit"))) << unit;
}

}  // namespace
}  // namespace parlor::test::compact_patch_test
