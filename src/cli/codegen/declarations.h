// The named types that a generated file has to declare.
#pragma once

#include "parlor/schema.h"
#include "protocol/route_description.h"

namespace parlor::codegen {

using enum Type::Kind;

struct Declaration {
  /// It is a record or a choice. It has a tag only if the tag is sent among its fields.
  Type type;
  /// The server has a default for each field that is left out.
  bool partial = false;
};

/// Holds each named type once, after the types that it holds.
class Declarations {
 public:
  /// Adds the type and all that it holds. Throws BadValue unless each of them has a plain name of its own.
  void add(const Type& type, bool partial = false);
  /// Adds the types that a route's call needs.
  void add_route(const RouteDescription& route);

  const std::vector<Declaration>& all() const { return declared_; }
  /// Gives null if no type has this name.
  const Declaration* find(std::string_view name) const;

 private:
  void declare(const Type& type, bool partial);
  void copy_tags(const Type& type);

  std::vector<Declaration> declared_;
};

Declarations declarations_of(const Schema& schema);
Declarations declarations_of(const std::vector<RouteDescription>& routes);

/// Tells whether a call lists these arguments one by one. Then their record needs no declaration.
inline bool has_named_arguments(const Type& args) { return args.kind == record && !args.packed; }

inline bool may_be_left_out(const Field& argument) { return argument.has_default || argument.type.kind == optional; }

}  // namespace parlor::codegen
