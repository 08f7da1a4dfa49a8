// A player's save slots. These run inside a transaction, off the loops.
#pragma once

#include "room/session_sender.h"
#include "store/sql.h"

namespace parlor::account {

struct SlotArgs {
  std::string slot;
  std::optional<std::int64_t> version;  // if given, the change is made only if the slot is at this one; 0 is empty
};
PARLOR_FIELDS(SlotArgs, slot, version)

struct PutArgs : SlotArgs {
  Data data;
};
BOOST_DESCRIBE_STRUCT(PutArgs, (SlotArgs), (data))

Outcome list_saves(store::Sql& sql, const std::string& player);
Outcome get_save(store::Sql& sql, const std::string& player, const std::string& slot);
Outcome put_save(store::Sql& sql, const std::string& player, const PutArgs& args, Millis now,
                 const store::TakeSpace& take_space);
Outcome delete_save(store::Sql& sql, const std::string& player, const SlotArgs& args);

}  // namespace parlor::account
