#include "base/typed_file.h"

#include <fmt/core.h>
#include <iconv.h>

#include <algorithm>
#include <array>
#include <boost/algorithm/string/replace.hpp>
#include <fstream>

#include "base/text.h"

namespace parlor {
namespace {

constexpr std::string_view byte_order_mark = "\ufeff";

std::string encoding_of(std::string_view saved, const std::string& unmarked) {
  if (saved.starts_with("\xff\xfe")) return "UTF-16LE";
  if (saved.starts_with("\xfe\xff")) return "UTF-16BE";
  return saved.starts_with(byte_order_mark) ? "UTF-8" : unmarked;
}

struct Converted {
  std::string text;
  bool is_whole;  // If false, the text ends before the first bytes that are not valid in the encoding.
};

Converted to_utf8(std::string saved, const std::string& encoding) {
  constexpr std::size_t max_character_bytes = 4;
  std::string text(saved.size() * max_character_bytes, '\0');
  char* input = saved.data();
  char* output = text.data();
  std::size_t input_left = saved.size();
  std::size_t output_left = text.size();
  const iconv_t converter = iconv_open("UTF-8", encoding.c_str());
  if (reinterpret_cast<std::intptr_t>(converter) == -1) throw BadValue("iconv has no encoding " + quote(encoding));
  iconv(converter, &input, &input_left, &output, &output_left);
  // Some encodings hold a letter back, in case an accent follows.
  iconv(converter, nullptr, nullptr, &output, &output_left);
  iconv_close(converter);
  return {text.substr(0, text.size() - output_left), input_left == 0};
}

std::string_view take_line(std::string_view& text) {
  const std::string_view line = text.substr(0, text.find('\n'));
  text.remove_prefix(std::min(line.size() + 1, text.size()));
  return line;
}

}  // namespace

std::string typed_text(std::string_view name, std::string_view saved, const std::string& unmarked_encoding) {
  const std::string encoding = encoding_of(saved, unmarked_encoding);
  auto [text, is_whole] = to_utf8(std::string(saved), encoding);
  if (text.starts_with(byte_order_mark)) text.erase(0, byte_order_mark.size());
  boost::replace_all(text, "\r\n", "\n");
  std::ranges::replace(text, '\r', '\n');

  const std::string_view before_null = std::string_view(text).substr(0, text.find('\0'));
  if (is_whole && before_null.size() == text.size()) return text;
  throw WrongEncoding(fmt::format("{}:{}: this is not {} text; save the file with the encoding UTF-8", name,
                                  std::ranges::count(before_null, '\n') + 1, encoding));
}

std::string read_typed_file(const std::filesystem::path& path, std::size_t max_mebibytes,
                            const std::string& unmarked_encoding) {
  std::ifstream file(path, std::ios::binary);
  if (!file || std::filesystem::is_directory(path)) throw BadValue(path.string() + ": cannot be read");
  std::string saved;
  // This does not use the file's size, because a pipe has none.
  for (std::istreambuf_iterator<char> next(file), end; next != end; saved += *next++) {
    if (saved.size() == max_mebibytes << 20)
      throw BadValue(fmt::format("{}: the file is above {} MiB", path.string(), max_mebibytes));
  }
  return typed_text(path.string(), saved, unmarked_encoding);
}

std::string lookalike_in(std::string_view line) {
  constexpr std::array<std::pair<std::string_view, char>, 16> lookalikes{{
      {"“", '"'},
      {"”", '"'},
      {"„", '"'},
      {"‘", '\''},
      {"’", '\''},
      {"–", '-'},
      {"，", ','},
      {"；", ';'},
      {"＝", '='},
      {"。", '.'},
      {"（", '('},
      {"）", ')'},
      {"【", '['},
      {"】", ']'},
      {"\u3000", ' '},
      {"\u00a0", ' '},
  }};
  const auto [found, meant] = std::ranges::min(lookalikes, {}, [&](const auto& pair) { return line.find(pair.first); });
  if (line.find(found) == std::string_view::npos) return "";
  if (meant == ' ') return "; this line has a no-break or wide space, so type its spaces again";
  return fmt::format("; this line has {} where {} may be meant", found, meant);
}

std::string_view line_of(std::string_view text, std::size_t number) {
  for (; number > 1 && !text.empty(); --number) take_line(text);
  return take_line(text);
}

}  // namespace parlor
