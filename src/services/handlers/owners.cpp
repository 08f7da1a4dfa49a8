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

Owners::Standing Owners::look_up(store::Sql& reader, std::string_view player) const {
  if (const std::optional<Millis> active_at = players::find_last_activity(reader, player))
    return {.active_at = active_at};
  if (players::is_registered(reader, player)) return {};
  if (is_deferred_ && players::was_deleted(reader, player)) return {.is_deleted = true};
  // A guest who calls exists, even if the database was out of reach when it signed in.
  if (sender_.guest && player == sender_.player) return {.active_at = 0};
  throw NoSuchOwner("no player has the id " + quote(player));
}

bool Owners::keeps_changes(std::string_view owner) {
  if (owner == shared_owner) return true;
  auto known = changed_players_.find(owner);
  if (known == changed_players_.end()) {
    Standing standing;
    sql_.read_unlocked([&](store::Sql& reader) { standing = look_up(reader, owner); });
    known = changed_players_.emplace(owner, standing).first;
  }
  return !known->second.is_deleted;
}

/// A guest is kept for days, so a note in each minute is enough, and saves most handlers a write.
void Owners::note_activity(Millis now) {
  constexpr Millis interval_ms = 60'000;
  for (const auto& [player, standing] : changed_players_) {
    if (standing.active_at && *standing.active_at <= now - interval_ms) players::note_activity(sql_, player, now);
  }
}

}  // namespace parlor::services::handlers
