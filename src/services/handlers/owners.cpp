#include "services/handlers/owners.h"

#include "base/text.h"
#include "services/players/players.h"

namespace parlor::services::handlers {

using store::LockMode;

void Owners::lock_for_reading(const std::string& name, std::string_view owner) {
  if (locking_ == Locking::none) return;
  const bool is_senders = !owner.empty() && owner == sender_.player;
  lock(name, locking_ == Locking::shared && !is_senders ? LockMode::shared : LockMode::exclusive);
}

void Owners::lock_for_writing(const std::string& name) {
  if (locking_ == Locking::none) throw store::ReadOnly("nothing can be stored in a snapshot");
  lock(name, LockMode::exclusive);
}

void Owners::lock(const std::string& name, LockMode mode) {
  const auto [held, is_new] = locks_.try_emplace(name, mode);
  if (!is_new && (held->second == LockMode::exclusive || mode == LockMode::shared)) return;
  held->second = mode;
  sql_.lock_for_long(name, mode);
}

bool Owners::keeps_changes(std::string_view owner) {
  if (owner == shared_owner) return true;
  if (const auto known = keeps_changes_.find(owner); known != keeps_changes_.end()) return known->second;

  // A guest who calls exists, even if the database was out of reach when it signed in.
  const bool is_guest_sender = sender_.guest && owner == sender_.player;
  bool exists = is_guest_sender;
  bool is_deleted = false;
  if (is_deferred_ || !exists) {
    sql_.read_unlocked([&](store::Sql& reader) {
      exists = is_guest_sender || players::player_exists(reader, owner);
      is_deleted = is_deferred_ && (is_guest_sender || !exists) && players::was_deleted(reader, owner);
    });
  }
  if (!exists && !is_deleted) throw NoSuchOwner("no player has the id " + quote(owner));
  keeps_changes_.emplace(owner, !is_deleted);
  return !is_deleted;
}

void Owners::note_activity(Millis now) {
  for (const auto& [player, keeps] : keeps_changes_) {
    if (keeps) players::note_activity(sql_, player, now);
  }
}

}  // namespace parlor::services::handlers
