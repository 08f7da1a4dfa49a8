// The files in tests/vectors bind this side to the C# and TypeScript tests, which read and compile the same ones.
#include "cli/codegen/codegen.h"

#include <gmock/gmock.h>

#include <map>

#include "base/patch.h"
#include "codegen/vectors.h"
#include "games/doudizhu/doudizhu.h"
#include "games/gomoku/gomoku.h"
#include "games/jungle/jungle.h"
#include "support/json.h"
#include "support/jsonl.h"

namespace parlor::test {
namespace {

// A user's game, with each kind of field, and names that C# has other uses for.

enum class Value { low, very_high };
PARLOR_ENUM(Value, low, very_high)

struct Say {
  static constexpr std::string_view name = "say \"hi\"";
  std::string text;
  int volume = 0;
};
PARLOR_FIELDS(Say, text, volume)

struct Wait {
  static constexpr std::string_view name = "wait";
  std::string text;
  std::optional<double> seconds;
};
PARLOR_FIELDS(Wait, text, seconds)

struct Item {
  static constexpr bool packed = true;
  std::string item;
  std::vector<std::int64_t> visit;
};
PARLOR_FIELDS(Item, item, visit)

struct Look {
  static constexpr std::string_view name = "look";
};

struct Note {
  static constexpr bool omits_nulls = true;
  int page = 0;
  std::optional<std::string> text;
};
PARLOR_FIELDS(Note, page, text)

struct Shelf {
  std::map<std::string, int> counts;
  std::optional<std::map<std::string, Item>> items;
  Note note;
};
PARLOR_FIELDS(Shelf, counts, items, note)

struct Record {
  Value value = Value::low;
  std::variant<Say, Wait> last;
  std::vector<std::optional<Item>> bag;
  Data extra;
};
PARLOR_FIELDS(Record, value, last, bag, extra)

struct Rules {
  bool fast = false;
  std::optional<std::string> title;
};
PARLOR_FIELDS(Rules, fast, title)

TEST(Codegen, AUsersGameGivesTheFilesThatTheClientsTestsCompile) {
  const Schema schema{.options = type_of<Rules>(),
                      .view = type_of<Record>(),
                      .command = type_of<std::variant<Say, Wait>>(),
                      .event = type_of<std::variant<Wait>>(),
                      .queries = {{type_of<std::variant<Look>>().parts.front(), type_of<Shelf>()}}};
  expect_vector(codegen::csharp_game("odd-game", schema));
  expect_vector(codegen::typescript_game("odd-game", schema));
}

TEST(Codegen, ATypeWithoutAPlainNameOfItsOwnIsRefused) {
  const auto refused = [](const Schema& schema, const std::string& cause) {
    EXPECT_THAT([&] { codegen::csharp_game("game", schema); },
                testing::ThrowsMessage<BadValue>(testing::HasSubstr(cause)));
  };
  refused({type_of<gomoku::Gomoku::View>(), type_of<jungle::Jungle::View>()}, "two different types are named \"View\"");
  refused({type_of<Rules>(), type_of<History<Vec, 2>>()}, "is a template");
}

template <class T>
Data through(Node node) {
  return encode(decode<T>(node));
}

std::string hex_of(const Data& data) {
  std::string hex;
  for (const unsigned char byte : data.encoded()) hex += {"0123456789abcdef"[byte / 16], "0123456789abcdef"[byte % 16]};
  return hex;
}

TEST(GoldenFrames, EachValueHasItsBytesAndEachPatchLeadsToIt) {
  const std::map<std::string, Data (*)(Node)> codecs{
      {"any", through<Data>},
      {"gomoku.View", through<gomoku::Gomoku::View>},
      {"gomoku.Command", through<gomoku::Gomoku::Command>},
      {"doudizhu.View", through<doudizhu::DouDizhu::View>},
      {"doudizhu.Command", through<doudizhu::DouDizhu::Command>},
      {"jungle.View", through<jungle::Jungle::View>},
      {"jungle.Control", through<jungle::Control>},
      {"odd.View", through<Record>},
      {"odd.Shelf", through<Shelf>},
  };
  const std::vector<Json> frames = read_jsonl(vectors / "frames.jsonl");
  ASSERT_GT(frames.size(), codecs.size());
  Data previous;
  for (const Json& frame : frames) {
    SCOPED_TRACE(frame);
    const Data value = codecs.at(text_of(frame.at("type")))(data_of(frame.at("value")).node());
    EXPECT_EQ(hex_of(value), text_of(frame.at("hex")));
    if (const Json* patch = frame.as_object().if_contains("patch")) {
      EXPECT_EQ(json_of(apply_patch(previous.node(), data_of(*patch).node()).node()), frame.at("value"));
    }
    previous = value;
  }
}

}  // namespace
}  // namespace parlor::test
