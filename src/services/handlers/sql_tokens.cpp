#include "services/handlers/sql_tokens.h"

#include <algorithm>
#include <boost/algorithm/string/predicate.hpp>

namespace parlor::services::handlers {
namespace {

bool is_word_byte(char byte) {
  const auto code = static_cast<unsigned char>(byte);
  return std::isalnum(code) != 0 || code == '_' || code == '$' || code >= 0x80;
}

/// Returns the length of `text` up to and with the first `end` from `from` on, or else all of it.
std::size_t length_through(std::string_view text, std::string_view end, std::size_t from) {
  const std::size_t found = text.find(end, from);
  return found == std::string_view::npos ? text.size() : found + end.size();
}

/// `text` starts with a quote. Returns the place of the one that closes it. A doubled quote simply makes two tokens.
std::size_t closing_quote(std::string_view text, bool has_escapes) {
  std::size_t at = 1;
  while (at < text.size() && text[at] != text[0]) at += has_escapes && text[at] == '\\' ? 2 : 1;
  return std::min(at, text.size());
}

}  // namespace

bool SqlToken::is_word(std::string_view word) const { return kind == Kind::word && boost::iequals(text, word); }

std::vector<SqlToken> tokenize(std::string_view statement, const store::Engine& engine) {
  std::vector<SqlToken> tokens;
  for (std::string_view rest = statement; !rest.empty();) {
    const char first = rest.front();
    std::size_t length = 1;
    if (rest.starts_with("--")) {
      length = length_through(rest, "\n", 2);
    } else if (rest.starts_with("/*") && !rest.starts_with("/*!") && !rest.starts_with("/*M!")) {
      length = length_through(rest, "*/", 2);
    } else if (first == '\'' || first == '"' || first == '`') {
      const std::size_t end = closing_quote(rest, first != '`' && engine.has_backslash_escapes());
      tokens.push_back({SqlToken::Kind::quoted, rest.substr(1, end - 1)});
      length = std::min(end + 1, rest.size());
    } else if (is_word_byte(first)) {
      length = std::ranges::find_if_not(rest, is_word_byte) - rest.begin();
      tokens.push_back({SqlToken::Kind::word, rest.substr(0, length)});
    } else if (std::isspace(static_cast<unsigned char>(first)) == 0) {
      tokens.push_back({SqlToken::Kind::symbol, rest.substr(0, 1)});
    }
    rest.remove_prefix(length);
  }
  return tokens;
}

}  // namespace parlor::services::handlers
