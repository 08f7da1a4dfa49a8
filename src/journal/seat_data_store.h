#pragma once

#include "store/sql.h"

namespace parlor::journal {

/// Keeps what players bring into rooms, which today is a world's characters. An item that is in a room belongs to that
/// room alone. So these run in the room's own transaction, where they meet no service's locks, and they only write.
class SeatDataStore {
 public:
  /// Throws if the item is in a room already, or is no longer at that version.
  virtual void claim(store::Sql& sql, std::int64_t id, std::int64_t version, std::string_view room) const = 0;
  virtual void update(store::Sql& sql, std::int64_t id, std::string_view room, std::string_view sealed) const = 0;
  virtual void release(store::Sql& sql, std::int64_t id, std::string_view room) const = 0;
  virtual void release_all(store::Sql& sql, std::string_view room) const = 0;

 protected:
  ~SeatDataStore() = default;
};

}  // namespace parlor::journal
