#include "script/sandbox/mistake.h"

#include <algorithm>
#include <boost/algorithm/string/split.hpp>
#include <cctype>
#include <cstring>

namespace parlor::script {
namespace {

using Keys = std::vector<std::string>;

bool is_in_word(char letter) { return std::isalnum(letter & 0xff) != 0 || letter == '_'; }

/// Returns the size of the string in long brackets, such as [==[...]==], that the text starts with. Returns 0 if there
/// is none.
std::size_t long_string_size(std::string_view text) {
  const std::size_t second = text.find_first_not_of('=', 1);
  if (!text.starts_with('[') || second == std::string_view::npos || text[second] != '[') return 0;
  const std::string closing = "]" + std::string(second - 1, '=') + "]";
  return std::min(text.find(closing), text.size()) + closing.size();
}

/// Returns the size of the word, string, comment or sign that the text starts with.
std::size_t token_size(std::string_view text) {
  if (is_in_word(text[0])) return std::ranges::find_if_not(text, is_in_word) - text.begin();
  if (const std::size_t size = long_string_size(text)) return size;
  if (text.starts_with("--")) {
    const std::size_t size = long_string_size(text.substr(2));
    return size > 0 ? 2 + size : text.find('\n');
  }
  if (text[0] != '"' && text[0] != '\'') return text.substr(1).starts_with('=') && std::strchr("=~<>", text[0]) ? 2 : 1;
  std::size_t size = 1;
  while (size < text.size() && text[size] != text[0]) size += text[size] == '\\' ? 2 : 1;
  return size + 1;
}

struct Token {
  std::string_view text;
  std::ptrdiff_t line;
};

/// Leaves out spaces, comments and the bodies of functions, which declare nothing.
std::vector<Token> outer_tokens(std::string_view source) {
  std::vector<Token> tokens;
  bool in_heading = false;
  int open_blocks = 0;
  for (std::ptrdiff_t line = 1; !source.empty();) {
    const std::string_view text = source.substr(0, token_size(source));
    source.remove_prefix(text.size());
    line += std::ranges::count(text, '\n');
    if (std::isspace(text[0] & 0xff) != 0 || text.starts_with("--")) continue;
    if (open_blocks > 0) {
      if (text == "function" || text == "if" || text == "do" || text == "repeat") ++open_blocks;
      if (text == "end" || text == "until") --open_blocks;
      continue;
    }
    const bool opens_body = in_heading && text == "(";
    const bool ends_name = opens_body && tokens.back().text != "function";
    tokens.push_back({ends_name ? "=" : text, line});  // `function a.b()` is an assignment too.
    in_heading = text == "function" || (in_heading && !opens_body);
    open_blocks = opens_body ? 1 : 0;
  }
  return tokens;
}

/// Calls `visit` for each `a.b =`. It gets the keys of the enclosing table constructors, followed by those keys.
void for_each_assignment(std::string_view source, const std::function<void(const Keys&, std::ptrdiff_t line)>& visit) {
  std::vector<Keys> open_tables{{}};
  Keys keys;
  std::string_view previous;
  for (const auto& [text, line] : outer_tokens(source)) {
    const bool is_quoted = text[0] == '"' || text[0] == '\'';
    const bool is_key = is_in_word(text[0]) || is_quoted;
    const bool goes_on = previous == "." || previous == ":" || previous == "[";
    if (text == "," || text == ";" || (is_key && !goes_on) || (text == "{" && previous != "="))
      keys = open_tables.back();
    if (is_key) keys.emplace_back(is_quoted ? text.substr(1, text.size() - 2) : text);
    const bool is_variable = keys.size() == 1 && open_tables.size() == 1;
    if (text == "=" && !is_variable) visit(keys, line);
    if (text == "{") open_tables.push_back(keys);
    if (text == "}" && open_tables.size() > 1) open_tables.pop_back();
    previous = text;
  }
}

}  // namespace

std::string place_of(std::string_view path, const Files& files, const std::string& main_file) {
  Keys wanted;
  boost::split(wanted, path, [](char letter) { return letter == '.'; });
  // The best place shares the most keys with the end of the path. Among equals, the main file wins, and then the least
  // deep place.
  std::tuple<std::ptrdiff_t, bool, std::ptrdiff_t> best{1, false, PTRDIFF_MIN};
  std::string place = main_file;
  for (const File& file : files) {
    for_each_assignment(file.text, [&](const Keys& keys, std::ptrdiff_t line) {
      const auto shared = std::mismatch(keys.rbegin(), keys.rend(), wanted.rbegin(), wanted.rend()).first;
      const std::tuple fit{shared - keys.rbegin(), file.name == main_file, -std::ssize(keys)};
      const std::string here = file.name + ":" + std::to_string(line);
      if (fit == best && here != place) place = main_file;
      if (fit > best) {
        best = fit;
        place = here;
      }
    });
  }
  return place;
}

}  // namespace parlor::script
