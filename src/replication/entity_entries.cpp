#include "replication/entity_entries.h"

#include "base/patch.h"

namespace parlor::replication {

void write_compact_entry(std::string& out, EntityId id, CompactAction action, std::string_view rest) {
  append_varint(out, 4 * std::uint64_t{id} + static_cast<unsigned>(action));
  out += rest;
}

void EntityEntries::set(Node value) {
  previous_value_.swap(value_);
  value_ = value.encoded();
  for (std::string& entry : changes_) entry.clear();
  for (std::string& entry : wholes_) entry.clear();
}

std::string_view EntityEntries::whole(EntityId id, PatchForm form, const Type& type) {
  std::string& entry = wholes_[static_cast<std::size_t>(form)];
  if (!entry.empty()) return entry;
  if (form == PatchForm::plain) {
    Writer(entry).unsigned_integer(id).list(1).value(value());
  } else {
    write_compact_entry(entry, id, CompactAction::replace, compact_whole(type, value()));
  }
  return entry;
}

void EntityEntries::write_change(std::string& entry, EntityId id, PatchForm form, const Type& type) {
  if (form == PatchForm::plain) {
    Writer(entry).unsigned_integer(id).value(diff(Node(previous_value_), value()).node());
  } else if (const std::string patch = compact_diff(type, Node(previous_value_), value()); !patch.empty()) {
    write_compact_entry(entry, id, CompactAction::change, patch);
  } else {
    entry = whole(id, form, type);  // The two differ only in how they are written, and a change cannot be empty.
  }
}

void EntityEntries::write_departure(std::string& out, EntityId id, PatchForm form) {
  if (form == PatchForm::compact) return write_compact_entry(out, id, CompactAction::remove);
  Writer(out).unsigned_integer(id).list(0);
}

}  // namespace parlor::replication
