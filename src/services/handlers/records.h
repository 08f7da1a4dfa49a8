#pragma once

#include <map>

#include "parlor/routes.h"
#include "store/sql.h"

namespace parlor::services::handlers {

/// The stored records as one run of a handler sees them. Each method throws with the cause.
///
/// A run locks the owners that it uses, and keeps its changes in memory until it has succeeded. So it holds no lock
/// on the table itself, where it would get in the way of other players' handlers.
class Records {
 public:
  enum class Locking {
    none,       // The run only reads a snapshot.
    shared,     // Others may read what the run has only read, except for its sender's records.
    exclusive,  // The run has met a conflict before, and must not meet the same again.
  };

  Records(store::Sql& sql, const Sender& sender, Locking locking) : sql_(sql), sender_(sender), locking_(locking) {}

  /// A record that is not there is null.
  Data load(std::string_view owner, std::string_view key);
  /// Returns false, with nothing changed, if that would take a player's records past their limit.
  bool store(std::string_view owner, std::string_view key, const Data& value);

  bool has_changes() const { return !changed_.empty(); }
  void write(Millis now);

 private:
  struct Usage {
    std::int64_t count = 0;
    std::int64_t bytes = 0;
  };

  struct Owner {
    std::map<std::string, std::string, std::less<>> sealed_by_key;  // An erased record is empty.
    std::optional<Usage> stored;                                    // It is read only when a record grows.
    Usage added;
  };

  void lock(std::string_view owner, std::string_view key, store::LockMode mode);
  std::string load_sealed(std::string_view owner, std::string_view key);
  Owner& begin_changing(std::string_view owner);
  bool has_room(std::string_view player, Owner& changes, Usage growth);

  store::Sql& sql_;
  const Sender& sender_;
  Locking locking_;
  std::map<std::string, store::LockMode> locks_;
  std::map<std::string, Owner, std::less<>> changed_;
};

}  // namespace parlor::services::handlers
