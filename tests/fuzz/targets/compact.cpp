// The heading describes a type, in JSON. Each step has bytes in hex, or else as they are. With the verb "whole" they
// are read as a value of that type, and with any other as a patch to the last value. With "cumulative" it is one of
// that form.
#include <boost/algorithm/hex.hpp>

#include "base/compact_patch.h"
#include "base/compact_type.h"
#include "base/inspect.h"
#include "base/json.h"
#include "fuzz/machine.h"
#include "fuzz/targets.h"

namespace parlor::fuzz {
namespace {

std::string bytes_in(std::string_view payload) {
  try {
    return boost::algorithm::unhex(std::string(payload));
  } catch (const boost::algorithm::hex_decode_error&) {
    return std::string(payload);
  }
}

/// Plain patches have a target of their own. A name that is there twice would make a value ambiguous.
bool must_survive_a_diff(const Type& type) {
  std::vector<std::string> names{"do", "$bin"};
  for (const Field& field : type.fields) names.push_back(field.name);
  for (const Type& part : type.parts) names.push_back(part.tag);
  std::ranges::sort(names);
  return type.kind != Type::Kind::any && std::ranges::adjacent_find(names) == names.end() &&
         std::ranges::all_of(type.parts, must_survive_a_diff) &&
         std::ranges::all_of(type.fields, must_survive_a_diff, &Field::type);
}

/// The new value comes last.
void check_diffs(const Type& type, const std::vector<Data>& values) {
  std::vector<Node> held;
  std::ranges::transform(values, std::back_inserter(held), &Data::node);
  if (!must_survive_a_diff(type) ||
      std::ranges::any_of(held, [](Node value) { return inspect(value.encoded()).has_value(); }))
    return;
  const Node after = held.back();
  const std::string cumulative = cumulative_diff(type, held, after);
  for (const Node before : held) {
    for (const Data& again : {apply_compact(type, before, compact_diff(type, before, after)),
                              apply_compact(type, before, cumulative, true)})
      require(again.node() == after, "the diff from {} to {} has given {}", before, after, again.node());
  }
}

}  // namespace

void fuzz_compact(const Script& script) {
  Type type;
  try {
    type = read_compact_type(from_json(script.heading).node());
  } catch (const BadValue&) {
    return;
  }
  constexpr std::size_t most_values = 4;
  std::vector<Data> values;
  for (const Step& step : script.steps) {
    const std::string bytes = bytes_in(step.payload);
    Data after;
    try {
      const bool is_whole = values.empty() || step.verb == "whole";
      after = is_whole ? CompactReader(bytes).whole(type)
                       : apply_compact(type, values.back().node(), bytes, step.verb == "cumulative");
    } catch (const BadValue&) {
      continue;
    }
    require(is_one_value(after.encoded()) && after.size() <= max_patched_bytes, "a patch has made a malformed value");
    if (values.size() == most_values) values.erase(values.begin());
    values.push_back(std::move(after));
    check_diffs(type, values);
  }
}

}  // namespace parlor::fuzz
