#include "frontends/dialects/landlord/litjson.h"

#include <fmt/core.h>

#include <algorithm>

#include "base/text.h"

namespace parlor::dialects::landlord::litjson {
namespace {

constexpr int first_high_surrogate = 0xd800;
constexpr int first_low_surrogate = 0xdc00;
constexpr int surrogates_of_a_kind = 0x400;
constexpr int replacement_character = 0xfffd;

std::string unit_escape(int unit) { return fmt::format("\\u{:04X}", unit); }

/// Removes the first character from `text`, and returns it as it is written in a literal.
std::string take_escaped(std::string_view& text) {
  const std::int32_t character = take_character(text);
  switch (character) {
    case -1: return unit_escape(replacement_character);
    case '"': return "\\\"";
    case '\\': return "\\\\";
    case '\b': return "\\b";
    case '\f': return "\\f";
    case '\n': return "\\n";
    case '\r': return "\\r";
    case '\t': return "\\t";
    default: break;
  }
  if (character >= ' ' && character <= '~') return {static_cast<char>(character)};
  const int above_first_plane = character - 0x10000;
  if (above_first_plane < 0) return unit_escape(character);
  return unit_escape(first_high_surrogate + above_first_plane / surrogates_of_a_kind) +
         unit_escape(first_low_surrogate + above_first_plane % surrogates_of_a_kind);
}

std::string escaped(std::string_view text) {
  std::string out;
  while (!text.empty()) out += take_escaped(text);
  return out;
}

}  // namespace

std::string literal(const String& text) { return text ? '"' + escaped(*text) + '"' : "null"; }

std::string cut_for_nesting(std::string_view text, std::size_t max_bytes) {
  std::string_view rest = text;
  for (std::size_t bytes = 0; !rest.empty();) {
    const std::size_t start = text.size() - rest.size();
    bytes += escaped(take_escaped(rest)).size();
    if (bytes > max_bytes) return std::string(text.substr(0, start));
  }
  return std::string(text);
}

}  // namespace parlor::dialects::landlord::litjson
