#include "cli/codegen/declarations.h"

#include <algorithm>
#include <cctype>

#include "base/json.h"
#include "base/text.h"

namespace parlor::codegen {
namespace {

bool is_word(unsigned char letter) { return std::isalnum(letter) != 0 || letter >= 0x80; }

bool same_shape(const Type& a, const Type& b) {
  const auto same_field = [](const Field& x, const Field& y) { return x.name == y.name && same_shape(x.type, y.type); };
  return a.kind == b.kind && a.name == b.name && a.choices == b.choices && a.packed == b.packed &&
         std::ranges::equal(a.fields, b.fields, same_field) && std::ranges::equal(a.parts, b.parts, same_shape);
}

void declare(std::vector<Declaration>& declared, const Type& type, bool partial = false) {
  for (const Type& part : type.parts) declare(declared, part);
  for (const Field& field : type.fields) declare(declared, field.type);
  if (type.kind != record && type.kind != choice) return;

  if (!std::ranges::all_of(type.name, [](char letter) { return is_word(letter) || letter == '_'; })) {
    throw BadValue("a type whose name ends in " + quote(type.name) + " is a template; clients need a plain struct");
  }
  const auto known = std::ranges::find(declared, type.name, [](const Declaration& each) { return each.type.name; });
  if (known == declared.end()) {
    declared.push_back({type, partial && !type.packed});
  } else if (!same_shape(known->type, type)) {
    throw BadValue("two different types are named " + quote(type.name) + "; rename one");
  } else if (!type.tag.empty()) {
    known->type.tag = type.tag;
  }
}

/// The name of an event or a query travels beside its fields.
Type untagged(Type type) {
  type.tag.clear();
  return type;
}

}  // namespace

std::vector<Declaration> declarations_of(const Schema& schema) {
  std::vector<Declaration> declared;
  declare(declared, schema.view);
  for (const auto* type : {&schema.command, &schema.control, &schema.entity, &schema.character}) {
    if (*type) declare(declared, **type);
  }
  if (schema.event) {
    for (const Type& event : schema.event->parts) declare(declared, untagged(event));
  }
  for (const Schema::Query& query : schema.queries) {
    declare(declared, untagged(query.args));
    declare(declared, query.answer);
  }
  // Last, because a type that also serves elsewhere must stay whole.
  declare(declared, schema.options, true);
  if (schema.creation) declare(declared, *schema.creation, true);
  return declared;
}

std::string pascal_case(std::string_view name) {
  std::string spelled;
  bool starts_word = true;
  for (const unsigned char letter : name) {
    if (is_word(letter)) spelled += static_cast<char>(starts_word ? std::toupper(letter) : letter);
    starts_word = !is_word(letter);
  }
  return spelled.empty() || std::isdigit(static_cast<unsigned char>(spelled.front())) != 0 ? "_" + spelled : spelled;
}

std::string literal(std::string_view content) { return to_json(encode(content).node()); }

}  // namespace parlor::codegen
