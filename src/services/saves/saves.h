// A player's save slots.
#pragma once

#include "protocol/outcome.h"
#include "store/sql.h"

namespace parlor::services::saves {

struct SlotArgs {
  std::string slot;
  std::optional<std::int64_t> version;  // If given, the slot is changed only if it is at this version. 0 is empty.
};
PARLOR_FIELDS(SlotArgs, slot, version)

struct PutArgs : SlotArgs {
  Data data;
};
BOOST_DESCRIBE_STRUCT(PutArgs, (SlotArgs), (data))

struct SlotVersion {
  std::string slot;
  std::int64_t version = 0;
};
PARLOR_FIELDS(SlotVersion, slot, version)

struct SaveSlot : SlotVersion {
  Data data;
};
BOOST_DESCRIBE_STRUCT(SaveSlot, (SlotVersion), (data))

struct SaveList {
  std::vector<SlotVersion> slots;
};
PARLOR_FIELDS(SaveList, slots)

SaveList list_saves(store::Sql& sql, const std::string& player);
SaveSlot get_save(store::Sql& sql, const std::string& player, const std::string& slot);

// The player must be locked for these two.
OrRefusal<SlotVersion> put_save(store::Sql& sql, const std::string& player, const PutArgs& args, Millis now,
                                const store::TakeSpace& take_space);
OrRefusal<NoResult> delete_save(store::Sql& sql, const std::string& player, const SlotArgs& args);

}  // namespace parlor::services::saves
