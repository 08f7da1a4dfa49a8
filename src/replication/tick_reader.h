#pragma once

#include <map>

#include "base/compact_type.h"

namespace parlor::replication {

using Entities = std::map<std::uint64_t, Data>;

/// Applies `tick` pushes of any form, as a client does. It throws BadValue for a malformed one.
class TickReader {
 public:
  /// Call it for each whole view. It keeps the view's types, and returns the view without them.
  Data take_view(Node whole);

  /// Returns the whole view as it is after that push.
  Data after_tick(Node view, Node push) const;
  /// `changes` is the last part of a world's push.
  void apply_entities(Entities& entities, Node changes) const;

 private:
  void apply_compact_entities(Entities& entities, std::string_view changes) const;

  std::optional<CompactTypes> types_;
  bool is_cumulative_ = false;
};

}  // namespace parlor::replication
