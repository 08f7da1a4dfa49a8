// What every language needs of a schema: its named types, and ways to spell names.
#pragma once

#include "parlor/schema.h"

namespace parlor::codegen {

using enum Type::Kind;

struct Declaration {
  Type type;             // a record or a choice; it has a tag only if that travels with it
  bool partial = false;  // the server has a default for each field that is left out
};

/// Each named type once, after those that it holds. Throws BadValue unless each has a plain name of its own.
std::vector<Declaration> declarations_of(const Schema& schema);

/// "CardsLeft" for "cards_left" or "cards-left".
std::string pascal_case(std::string_view name);

/// A string literal, in C# and TypeScript alike.
std::string literal(std::string_view content);

std::string join(const auto& items, std::string_view separator, const auto& spell) {
  std::string joined;
  for (const auto& item : items) joined.append(joined.empty() ? "" : separator).append(spell(item));
  return joined;
}

}  // namespace parlor::codegen
