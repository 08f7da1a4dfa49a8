#include "cli/codegen/declarations.h"

#include <algorithm>

#include "base/text.h"
#include "cli/codegen/source_text.h"

namespace parlor::codegen {
namespace {

/// Compares named types only by name, because each of those is checked when it is declared.
bool same_use(const Type& a, const Type& b) {
  return a.kind == b.kind && a.name == b.name && std::ranges::equal(a.parts, b.parts, same_use);
}

bool same_definition(const Type& a, const Type& b) {
  const auto same_field = [](const Field& x, const Field& y) { return x.name == y.name && same_use(x.type, y.type); };
  return a.kind == b.kind && a.choices == b.choices && a.packed == b.packed && a.omits_nulls == b.omits_nulls &&
         std::ranges::equal(a.fields, b.fields, same_field);
}

bool refers_to(const Type& type, std::string_view name) {
  if (type.is_reference) return type.name == name;
  return std::ranges::any_of(type.parts, [&](const Type& part) { return refers_to(part, name); }) ||
         std::ranges::any_of(type.fields, [&](const Field& field) { return refers_to(field.type, name); });
}

/// The name of an event or a query is sent beside its fields, and not among them.
Type untagged(Type type) {
  type.tag.clear();
  return type;
}

}  // namespace

void Declarations::add(const Type& type, bool partial) {
  declare(type, partial);
  copy_tags(type);
}

void Declarations::add_route(const RouteDescription& route) {
  if (has_named_arguments(route.args) && !refers_to(route.args, route.args.name)) {
    for (const Field& argument : route.args.fields) add(argument.type);
  } else {
    add(route.args);
  }
  add(route.result);
}

const Declaration* Declarations::find(std::string_view name) const {
  const auto found = std::ranges::find_if(declared_, [&](const Declaration& each) { return each.type.name == name; });
  return found == declared_.end() ? nullptr : &*found;
}

void Declarations::declare(const Type& type, bool partial) {
  if (type.is_reference) return;
  for (const Type& part : type.parts) declare(part, false);
  for (const Field& field : type.fields) declare(field.type, false);
  if (type.kind != record && type.kind != choice) return;

  if (!is_plain_name(type.name)) {
    throw BadValue("a type whose name ends in " + quote(type.name) + " is a template; clients need a plain struct");
  }
  const Declaration* known = find(type.name);
  if (!known) {
    declared_.push_back({type, partial && !type.packed});
  } else if (!same_definition(known->type, type)) {
    throw BadValue("two different types are named " + quote(type.name) + "; rename one");
  }
}

/// A record that is in any variant is declared with its tag.
void Declarations::copy_tags(const Type& type) {
  for (const Type& part : type.parts) copy_tags(part);
  for (const Field& field : type.fields) copy_tags(field.type);
  if (type.tag.empty()) return;
  for (Declaration& each : declared_) {
    if (each.type.name == type.name) each.type.tag = type.tag;
  }
}

Declarations declarations_of(const Schema& schema) {
  Declarations declarations;
  declarations.add(schema.view);
  for (const auto* type : {&schema.command, &schema.control, &schema.entity, &schema.character}) {
    if (*type) declarations.add(**type);
  }
  if (schema.event) {
    for (const Type& event : schema.event->parts) declarations.add(untagged(event));
  }
  for (const Schema::Query& query : schema.queries) {
    declarations.add(untagged(query.args));
    declarations.add(query.answer);
  }
  // These come last, because a type that is also used in another place must not be partial.
  declarations.add(schema.options, true);
  if (schema.creation) declarations.add(*schema.creation, true);
  return declarations;
}

Declarations declarations_of(const std::vector<RouteDescription>& routes) {
  Declarations declarations;
  for (const RouteDescription& route : routes) declarations.add_route(route);
  return declarations;
}

}  // namespace parlor::codegen
