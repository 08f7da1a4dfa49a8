// Names, literals and layout, as both languages need them.
#pragma once

#include <set>
#include <string>
#include <string_view>

namespace parlor::codegen {

using Names = std::set<std::string>;

/// Tells whether the text has only letters, digits and underscores.
bool is_plain_name(std::string_view text);

/// Gives "CardsLeft" for "cards_left" or "cards-left".
std::string pascal_case(std::string_view name);
/// Gives "cardsLeft" for the same names.
std::string camel_case(std::string_view name);

/// Adds underscores to the name until it is not one of `taken`.
std::string free_name(std::string name, const Names& taken);

/// Gives a string literal, which is the same in C# and TypeScript.
std::string literal(std::string_view content);

/// Puts four spaces before each line that is not empty.
std::string indent(std::string_view lines);

std::string join(const auto& items, std::string_view separator, const auto& spell) {
  std::string joined;
  for (const auto& item : items) {
    if (!joined.empty()) joined += separator;
    joined += spell(item);
  }
  return joined;
}

std::string join(const auto& texts, std::string_view separator) {
  return join(texts, separator, [](const std::string& each) { return each; });
}

}  // namespace parlor::codegen
