#include "cli/toml_text.h"

#include <fmt/core.h>

#include <algorithm>

#include "parlor/data.h"

namespace parlor::cli {
namespace {

constexpr int max_key_parts = 8;
constexpr std::string_view no_break_space = "\u00a0";

/// Returns the size of the string that `text` starts with, including its quotes. An unclosed string takes all the rest.
std::size_t size_of_string(std::string_view text) {
  const char mark = text.front();
  const std::string triple(3, mark);
  const bool has_lines = text.starts_with(triple);
  const std::string_view closing = text.substr(0, has_lines ? triple.size() : 1);
  std::size_t end = closing.size();
  while (end < text.size() && !text.substr(end).starts_with(closing)) end += mark == '"' && text[end] == '\\' ? 2 : 1;
  // The last characters of a multi-line string may be quotes themselves.
  return has_lines ? text.find_first_not_of(mark, end) : end + 1;
}

/// A token is a string, a comment, a no-break space or one byte.
std::string_view first_token(std::string_view text) {
  if (text.starts_with('"') || text.starts_with('\'')) return text.substr(0, size_of_string(text));
  if (text.starts_with('#')) return text.substr(0, text.find('\n'));
  return text.substr(0, text.starts_with(no_break_space) ? no_break_space.size() : 1);
}

}  // namespace

std::string prepare_toml(std::string_view name, std::string_view text) {
  std::string prepared;
  int key_parts = 1;
  while (!text.empty()) {
    const std::string_view token = first_token(text);
    text.remove_prefix(token.size());
    prepared += token == no_break_space ? " " : token;
    if (token == "\n" || token == "=" || token == ",") key_parts = 1;
    if (token == ".") ++key_parts;
    if (key_parts > max_key_parts) {
      throw BadValue(fmt::format("{}:{}: no setting's key has more than {} dotted parts", name,
                                 std::ranges::count(prepared, '\n') + 1, max_key_parts));
    }
  }
  return prepared;
}

}  // namespace parlor::cli
