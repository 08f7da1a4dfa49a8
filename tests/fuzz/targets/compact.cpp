// The heading describes a type, in JSON. Each step has bytes in hex, or else as they are. With the verb "whole" they
// are read as a value of that type, and with any other as a patch to the last value.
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

}  // namespace

void fuzz_compact(const Script& script) {
  Type type;
  try {
    type = read_compact_type(from_json(script.heading).node());
  } catch (const BadValue&) {
    return;
  }
  std::optional<Data> before;
  for (const Step& step : script.steps) {
    const std::string bytes = bytes_in(step.payload);
    Data after;
    try {
      const bool is_whole = !before || step.verb == "whole";
      after = is_whole ? CompactReader(bytes).whole(type) : apply_compact(type, before->node(), bytes);
    } catch (const BadValue&) {
      continue;
    }
    require(is_one_value(after.encoded()) && after.size() <= max_patched_bytes, "a patch has made a malformed value");
    if (before && must_survive_a_diff(type) && !inspect(after.encoded()) && !inspect(before->encoded())) {
      const Data again = apply_compact(type, before->node(), compact_diff(type, before->node(), after.node()));
      require(again == after, "the diff from {} to {} has given {}", before->node(), after.node(), again.node());
    }
    before = std::move(after);
  }
}

}  // namespace parlor::fuzz
