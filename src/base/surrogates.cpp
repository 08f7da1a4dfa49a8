#include "base/surrogates.h"

#include <charconv>

namespace parlor {
namespace {

constexpr int first_high_surrogate = 0xd800;
constexpr int first_low_surrogate = 0xdc00;
constexpr int surrogates_of_a_kind = 0x400;
constexpr std::size_t unit_escape_size = 6;

bool starts_with_surrogate(std::string_view json, int first_of_its_kind) {
  if (json.size() < unit_escape_size || !json.starts_with("\\u")) return false;
  int code = 0;
  std::from_chars(json.data() + 2, json.data() + unit_escape_size, code, 16);
  return code >= first_of_its_kind && code < first_of_its_kind + surrogates_of_a_kind;
}

}  // namespace

std::string replace_lone_surrogates(std::string_view json, std::string_view replacement) {
  std::string out;
  for (std::size_t escape = json.find('\\'); escape != std::string_view::npos; escape = json.find('\\')) {
    out += json.substr(0, escape);
    json.remove_prefix(escape);
    const bool high = starts_with_surrogate(json, first_high_surrogate);
    const bool pair = high && starts_with_surrogate(json.substr(unit_escape_size), first_low_surrogate);
    if (!pair && (high || starts_with_surrogate(json, first_low_surrogate))) {
      out += replacement;
      json.remove_prefix(unit_escape_size);
      continue;
    }
    // The second character may be a backslash.
    const std::string_view kept = json.substr(0, pair ? 2 * unit_escape_size : 2);
    out += kept;
    json.remove_prefix(kept.size());
  }
  return out.append(json);
}

}  // namespace parlor
