#pragma once

#include <map>

#include "parlor/context.h"
#include "services/player_lock.h"

namespace parlor::services::handlers {

struct NoSuchOwner : BadValue {
  using BadValue::BadValue;
};

/// The owners whose records and wallets one run of a handler uses.
///
/// A run locks those owners, and keeps its changes in memory until it has succeeded. So it holds no lock on the tables
/// themselves, where it would get in the way of other players' handlers.
class Owners {
 public:
  enum class Locking {
    none,       // The run only reads a snapshot.
    shared,     // Others may read what the run has only read, except for what is its sender's.
    exclusive,  // The run has met a conflict before, and must not meet the same again.
  };

  /// A `deferred` handler runs some time after its cause, when a player that it names may have been deleted.
  Owners(store::Sql& sql, const Sender& sender, Locking locking, bool is_deferred)
      : sql_(sql), sender_(sender), locking_(locking), is_deferred_(is_deferred) {}

  // The lock of this name guards something of that owner's.
  void lock_for_reading(const std::string& name, std::string_view owner);
  /// Throws ReadOnly in a snapshot.
  void lock_for_writing(const std::string& name);

  /// Call it with the owner locked, before a change. Returns false if the change is to be dropped, because the player
  /// has been deleted. Throws NoSuchOwner.
  bool keeps_changes(std::string_view owner);
  /// Notes that the guests with such changes are still active.
  void note_activity(Millis now);

 private:
  struct Standing {
    bool is_deleted = false;
    std::optional<Millis> active_at{};  // Only a guest has this.
  };

  Standing look_up(store::Sql& reader, std::string_view player) const;
  void lock(const std::string& name, store::LockMode mode);

  store::Sql& sql_;
  const Sender& sender_;
  Locking locking_;
  bool is_deferred_;
  std::map<std::string, store::LockMode> locks_;
  std::map<std::string, Standing, std::less<>> changed_players_;
};

}  // namespace parlor::services::handlers
