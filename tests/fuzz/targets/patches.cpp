// Each step is a value, in JSON or MessagePack. It is taken as the next version of the last one, and as a patch to it.
// A cumulative patch must make it of each of the last few.
#include <map>

#include "base/inspect.h"
#include "base/patch.h"
#include "frontends/native/messages.h"
#include "fuzz/machine.h"
#include "fuzz/targets.h"

namespace parlor::fuzz {
namespace {

/// Returns the same text for equal values, whatever the order of their keys and the widths of their heads. Throws
/// BadValue for a key that is there twice, since a patch cannot tell the two apart.
std::string canonical(Node node) {
  std::string text;
  if (node.kind() == Kind::list) {
    for (Cursor items = node.items(); items;) text += canonical(items.next()) + ",";
    return "[" + text + "]";
  }
  if (node.kind() != Kind::map) return to_json(node);
  std::map<std::string, std::string> sorted;
  for (Cursor entries = node.entries(); entries;) {
    std::string key = to_json(entries.next());
    if (!sorted.emplace(std::move(key), canonical(entries.next())).second) throw BadValue("a key is there twice");
  }
  for (const auto& [key, value] : sorted) text += key + ":" + value + ",";
  return "{" + text + "}";
}

template <class Make>
auto unless_bad(Make make) -> std::optional<decltype(make())> {
  try {
    return make();
  } catch (const BadValue&) {
    return std::nullopt;
  }
}

bool same_value(Node one, Node other) {
  if (one.kind() == Kind::real) return one.number() == other.number();  // JSON does not tell 7.0 from 7.
  if (one.kind() != other.kind()) return false;
  if (one.kind() != Kind::list && one.kind() != Kind::map) return to_json(one) == to_json(other);
  const auto children = [](Node node) { return node.kind() == Kind::list ? node.items() : node.entries(); };
  Cursor ones = children(one);
  Cursor others = children(other);
  while (ones && others) {
    if (!same_value(ones.next(), others.next())) return false;
  }
  return !ones && !others;
}

void check_json(Node value) {
  const Data again = from_json(to_json(value));
  require(same_value(value, again.node()), "through JSON, {} has become {}", value, again.node());
  native::describe(value);
}

void check_patches(Node before, Node after) {
  unless_bad([&] { return apply_patch(before, after); });
  const Data patch = diff(before, after);
  const std::optional<std::string> expected = unless_bad([&] {
    canonical(before);  // This throws if a key is there twice.
    return canonical(after);
  });
  if (!expected) return;
  const Data patched = apply_patch(before, patch.node());
  require(canonical(patched.node()) == *expected, "{} with {} is {}, and not {}", before, patch.node(), patched.node(),
          after);
}

/// The new value comes last.
void check_cumulative_patch(const std::vector<Data>& values) {
  std::vector<Node> held;
  std::ranges::transform(values, std::back_inserter(held), &Data::node);
  const std::optional<Data> patch = cumulative_diff(held, held.back());
  if (!std::ranges::all_of(held, [](Node value) { return unless_bad([&] { return canonical(value); }).has_value(); }))
    return;
  for (const Node before : held) {
    const Data patched = patch ? apply_patch(before, patch->node()) : Data(before);
    require(canonical(patched.node()) == canonical(held.back()), "a cumulative patch has made {} of {}, and not {}",
            patched.node(), before, held.back());
  }
}

}  // namespace

void fuzz_patches(const Script& script) {
  constexpr std::size_t most_values = 4;
  std::vector<Data> values(1);
  for (const Step& step : script.steps) {
    const Data value(packed(step.payload));
    if (inspect(value.encoded())) continue;
    check_json(value.node());
    check_patches(values.back().node(), value.node());
    if (values.size() == most_values) values.erase(values.begin());
    values.push_back(value);
    check_cumulative_patch(values);
  }
}

}  // namespace parlor::fuzz
