#include "cli/codegen/source_text.h"

#include <algorithm>
#include <cctype>

#include "base/json.h"
#include "parlor/fields.h"

namespace parlor::codegen {
namespace {

/// Each byte of a character outside ASCII counts as a letter.
bool is_letter_or_digit(unsigned char letter) { return std::isalnum(letter) != 0 || letter >= 0x80; }

}  // namespace

bool is_plain_name(std::string_view text) {
  return std::ranges::all_of(text, [](char letter) { return is_letter_or_digit(letter) || letter == '_'; });
}

std::string pascal_case(std::string_view name) {
  std::string spelled;
  bool starts_word = true;
  for (const unsigned char letter : name) {
    if (is_letter_or_digit(letter)) spelled += static_cast<char>(starts_word ? std::toupper(letter) : letter);
    starts_word = !is_letter_or_digit(letter);
  }
  if (spelled.empty() || std::isdigit(static_cast<unsigned char>(spelled.front())) != 0) return "_" + spelled;
  return spelled;
}

std::string camel_case(std::string_view name) {
  std::string spelled = pascal_case(name);
  spelled.front() = static_cast<char>(std::tolower(static_cast<unsigned char>(spelled.front())));
  return spelled;
}

std::string free_name(std::string name, const Names& taken) {
  while (taken.contains(name)) name += '_';
  return name;
}

std::string literal(std::string_view content) { return to_json(encode(content).node()); }

std::string indent(std::string_view lines) {
  std::string indented;
  bool starts_line = true;
  for (const char letter : lines) {
    if (starts_line && letter != '\n') indented += "    ";
    indented += letter;
    starts_line = letter == '\n';
  }
  return indented;
}

}  // namespace parlor::codegen
