#pragma once

#include "base/compact_patch.h"
#include "parlor/scene.h"
#include "protocol/patch_form.h"

namespace parlor::replication {

void write_compact_entry(std::string& out, EntityId id, CompactAction action, std::string_view rest = {});

/// The last two values of one entity, and its plain and compact entries for the list in a `tick` push. An entry is
/// encoded when it is first needed, and then only copied.
class EntityEntries {
 public:
  Node value() const { return Node(value_); }
  void set(Node value);

  // An entry starts with the id, and lasts until the next set().
  std::string_view whole(EntityId id, PatchForm form, const Type& type);
  /// The change is from the value before the last set().
  std::string_view change(EntityId id, PatchForm form, const Type& type) {
    std::string& entry = changes_[static_cast<std::size_t>(form)];
    if (entry.empty()) write_change(entry, id, form, type);
    return entry;
  }
  static void write_departure(std::string& out, EntityId id, PatchForm form);

 private:
  static constexpr std::size_t forms = 2;

  void write_change(std::string& entry, EntityId id, PatchForm form, const Type& type);

  std::array<std::string, forms> changes_;
  std::string value_;
  std::string previous_value_;
  std::array<std::string, forms> wholes_;
};

}  // namespace parlor::replication
