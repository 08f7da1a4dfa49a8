#include "services/handlers/records.h"

#include "base/text.h"
#include "services/player_lock.h"
#include "services/players/players.h"
#include "store/sealed.h"

namespace parlor::services::handlers {
namespace {

using store::LockMode;

constexpr std::size_t max_key_bytes = 128;
constexpr std::size_t max_record_bytes = 64 << 10;
constexpr std::int64_t max_records_a_player = 1024;
constexpr std::int64_t max_bytes_a_player = 1 << 20;

const store::Table records_table{"parlor_records", {"player", "name"}, {"data"}};

}  // namespace

Data Records::load(std::string_view owner, std::string_view key) {
  const bool may_share = locking_ == Locking::shared && owner != sender_.player;
  lock(owner, key, may_share ? LockMode::shared : LockMode::exclusive);
  const std::string sealed = load_sealed(owner, key);
  return sealed.empty() ? Data() : Data(store::unseal(sealed));
}

bool Records::store(std::string_view owner, std::string_view key, const Data& value) {
  if (locking_ == Locking::none) throw store::ReadOnly("a record cannot be stored in a snapshot");
  if (key.size() > max_key_bytes || owner.size() > max_key_bytes)
    throw BadValue("a record's key and its owner are at most 128 bytes");
  if (value.size() > max_record_bytes) throw BadValue("a record is at most 64 KiB");
  lock(owner, key, LockMode::exclusive);
  Owner& changes = begin_changing(owner);

  const std::size_t old_size = load_sealed(owner, key).size();
  std::string sealed = value == Data() ? "" : store::seal(value);
  const Usage growth{.count = (sealed.empty() ? 0 : 1) - (old_size == 0 ? 0 : 1),
                     .bytes = std::ssize(sealed) - static_cast<std::int64_t>(old_size)};
  // A record that does not grow always fits, so a player who is past the limit can get back under it.
  if (owner != Context::everyone && growth.bytes > 0 && !has_room(owner, changes, growth)) return false;

  changes.added.count += growth.count;
  changes.added.bytes += growth.bytes;
  sql_.written.replace_row(old_size, sealed.size());
  changes.sealed_by_key[std::string(key)] = std::move(sealed);
  return true;
}

void Records::write(Millis now) {
  for (const auto& [owner, changes] : changed_) {
    for (const auto& [key, sealed] : changes.sealed_by_key) {
      if (sealed.empty()) {
        sql_.run_on(records_table, "DELETE FROM parlor_records WHERE player = ? AND name = ?", {owner, key});
      } else {
        sql_.upsert(records_table, {owner, key, store::Blob{sealed}});
      }
    }
    if (owner != Context::everyone) players::note_activity(sql_, owner, now);
  }
}

/// A player's records have one lock, since they share a limit. Each record of `everyone` has its own.
void Records::lock(std::string_view owner, std::string_view key, LockMode mode) {
  if (locking_ == Locking::none) return;
  const bool is_common = owner == Context::everyone;
  const std::string name = is_common ? "record " + std::string(key) : records_lock_of(owner);
  const auto [held, is_new] = locks_.try_emplace(name, mode);
  if (!is_new && (held->second == LockMode::exclusive || mode == LockMode::shared)) return;
  held->second = mode;
  sql_.lock_for_long(name, mode);
}

std::string Records::load_sealed(std::string_view owner, std::string_view key) {
  if (const auto changes = changed_.find(owner); changes != changed_.end()) {
    const auto changed = changes->second.sealed_by_key.find(key);
    if (changed != changes->second.sealed_by_key.end()) return changed->second;
  }
  std::vector<std::string> found;
  sql_.read_unlocked([&](store::Sql& reader) {
    found = reader.texts("SELECT data FROM parlor_records WHERE player = ? AND name = ?", {owner, key});
  });
  return found.empty() ? "" : std::move(found.front());
}

Records::Owner& Records::begin_changing(std::string_view owner) {
  if (const auto known = changed_.find(owner); known != changed_.end()) return known->second;
  // A guest who calls exists, even if the database was out of reach when it signed in.
  bool exists = owner == Context::everyone || (sender_.guest && owner == sender_.player);
  if (!exists) sql_.read_unlocked([&](store::Sql& reader) { exists = players::player_exists(reader, owner); });
  if (!exists) throw BadValue("no player has the id " + quote(owner));
  return changed_[std::string(owner)];
}

bool Records::has_room(std::string_view player, Owner& changes, Usage growth) {
  if (!changes.stored) {
    sql_.read_unlocked([&](store::Sql& reader) {
      reader.each("SELECT COUNT(*), SUM(LENGTH(data)) FROM parlor_records WHERE player = ?", {player},
                  [&](const store::Row& row) { changes.stored = {row.integer(0), row.integer(1)}; });
    });
  }
  return changes.stored->count + changes.added.count + growth.count <= max_records_a_player &&
         changes.stored->bytes + changes.added.bytes + growth.bytes <= max_bytes_a_player;
}

}  // namespace parlor::services::handlers
