#pragma once

#include "replication/entity_entries.h"

namespace parlor::replication {

/// The earlier values of one entity, and its cumulative changes. A change is encoded when it is first needed, and then
/// only copied.
class EntityHistory {
 public:
  static constexpr std::size_t max_values = 12;

  /// Call it when the entity loses this value, which it has had since that update.
  void add(Node value, std::uint64_t since);

  /// Returns the entry for a client that holds the entity as it was at the update `base`, or at any later one. It lasts
  /// until the next add(). It is empty if the entity has to be sent whole.
  std::string_view change(EntityId id, const Type& type, std::uint64_t base, Node value);

 private:
  struct Earlier {
    std::string value;
    std::string change;  // It is right for this value and for all the newer ones.
  };

  // The newest comes first. The updates lie together, because they are searched for each seat that sees the entity.
  std::array<std::uint64_t, max_values> since_{};
  std::vector<Earlier> earlier_;
};

}  // namespace parlor::replication
