#include "parlor/routes.h"

#include <gmock/gmock.h>

#include "cli/codegen/codegen.h"
#include "codegen/vectors.h"
#include "parlor/geometry.h"
#include "parlor/history.h"

namespace parlor::test::generated_routes {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

struct Tree {
  std::string label;
  std::vector<Tree> children;
};
PARLOR_FIELDS(Tree, label, children)

struct Number {
  static constexpr std::string_view name = "number";
  double value = 0;
};
PARLOR_FIELDS(Number, value)

struct Sum {
  static constexpr std::string_view name = "sum";
  std::vector<std::variant<Number, Sum>> terms;
};
PARLOR_FIELDS(Sum, terms)

enum class Speed { slow, fast };
PARLOR_ENUM(Speed, slow, fast)

struct Move {
  std::optional<Speed> speed;
  Vec to;
  std::optional<Vec> from;
  std::int64_t event = 0;
  Data extra;
};
PARLOR_FIELDS(Move, speed, to, from, event, extra)

struct Motto {
  std::string_view value;
  Data extra;
};
PARLOR_FIELDS(Motto, value, extra)

struct Order {
  std::map<std::string, std::vector<Speed>> speeds;
};
PARLOR_FIELDS(Order, speeds)

namespace other {
struct Tree {
  int height = 0;
};
PARLOR_FIELDS(Tree, height)
}  // namespace other

codegen::Module module_of(const Routes& routes) {
  std::vector<RouteDescription> descriptions;
  for (const Routes::CallRoute& call : routes.calls) descriptions.push_back({call.name, call.args, call.result});
  return codegen::modules_of(descriptions).at(0);
}

TEST(TypeOf, ARecordInsideItselfIsAReference) {
  const Type tree = type_of<Tree>();
  const Type& child = tree.fields.at(1).type.parts.at(0);
  EXPECT_FALSE(tree.is_reference);
  EXPECT_TRUE(child.is_reference);
  EXPECT_EQ(child.name, "Tree");
  EXPECT_TRUE(child.fields.empty());
  EXPECT_FALSE(encode(child).node().find("is_reference"));
  // A record that is used twice, side by side, is described in both places.
  EXPECT_FALSE(type_of<Move>().fields.at(2).type.parts.at(0).is_reference);
}

TEST(Codegen, CppHandlersGiveTheFilesThatTheClientsTestsCompile) {
  Routes routes;
  routes.add("odd.tree", [kept = Tree()](Context&, const Tree&) -> const Tree& { return kept; });
  routes.add("odd.add", [](Context&, const std::variant<Number, Sum>&) { return Sum(); });
  routes.add("odd.move", [](Context&, const Move&) {});
  routes.add("odd.motto", [](Context&, std::monostate) { return Motto(); });
  routes.add("odd.list.all", [](Context&, const Data&) { return std::vector<std::optional<int>>(); });
  routes.add("odd.list_all", [](Context&, const std::monostate&) { return "all"; });
  routes.add("odd.order", [](Context&, const Order&) { return std::map<std::string, double>(); });
  routes.add("odd.type", [](Context&, const std::monostate&) { return Type(); });
  codegen::Module module = module_of(routes);
  EXPECT_THAT(codegen::drop_unusable_types(module), ElementsAre());
  expect_vector(codegen::csharp_module(module));
  expect_vector(codegen::typescript_module(module));
}

TEST(Codegen, ARouteLosesOnlyTheTypesThatAClientCannotDeclare) {
  Routes routes;
  routes.add("odd.first", [](Context&, const Move&) { return History<Vec, 2>(); });
  routes.add("odd.second", [](Context&, const std::monostate&) { return other::Tree(); });
  routes.add("odd.third", [](Context&, const Tree&) { return 3; });
  codegen::Module module = module_of(routes);
  EXPECT_THAT(codegen::drop_unusable_types(module),
              ElementsAre(HasSubstr("the result of \"odd.first\""), HasSubstr("the arguments of \"odd.third\"")));
  const std::string source = codegen::typescript_module(module).text;
  EXPECT_THAT(source, HasSubstr("extra: unknown }; result: unknown }"));
  EXPECT_THAT(source, HasSubstr("result: Tree }"));
  EXPECT_THAT(source, HasSubstr("\"odd.third\": { args: object; result: number }"));
}

}  // namespace
}  // namespace parlor::test::generated_routes
