// The types by which compact patches go, and how a client is told of them. docs/patches.md gives the format.
#pragma once

#include "parlor/schema.h"

namespace parlor {

/// With this limit, a described type nests less deeply than a frame may.
inline constexpr int max_compact_depth = 16;

/// Returns the type with `any` in place of each part that compact patches cannot express.
Type compact_type(Type type);

/// Leaves out the names of records and choices, and whatever is empty, false or 0.
Data describe_compact_type(const Type& type);
/// Throws BadValue unless compact patches can go by the described type.
Type read_compact_type(Node described);

struct CompactTypes {
  explicit CompactTypes(const Schema& schema);
  /// Reads the `types` of a whole view. Throws BadValue.
  explicit CompactTypes(Node types);

  Type view;
  std::optional<Type> entity;
  Data described;
};

}  // namespace parlor
