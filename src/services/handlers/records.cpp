#include "services/handlers/records.h"

#include "store/sealed.h"

namespace parlor::services::handlers {
namespace {

constexpr std::size_t max_key_bytes = 128;
constexpr std::size_t max_record_bytes = 64 << 10;
constexpr std::int64_t max_records_a_player = 1024;
constexpr std::int64_t max_bytes_a_player = 1 << 20;

const store::Table records_table{"parlor_records", {"player", "name"}, {"data"}};

/// A player's records have one lock, since they share a limit. Each record of `everyone` has its own.
std::string lock_of_record(std::string_view owner, std::string_view key) {
  return owner == shared_owner ? "record " + std::string(key) : records_lock_of(owner);
}

}  // namespace

Data Records::load(std::string_view owner, std::string_view key) {
  owners_.lock_for_reading(lock_of_record(owner, key), owner);
  const std::string sealed = load_sealed(owner, key);
  return sealed.empty() ? Data() : Data(store::unseal(sealed));
}

bool Records::store(std::string_view owner, std::string_view key, const Data& value) {
  if (key.size() > max_key_bytes || owner.size() > max_key_bytes)
    throw BadValue("a record's key and its owner are at most 128 bytes");
  if (value.size() > max_record_bytes) throw BadValue("a record is at most 64 KiB");
  owners_.lock_for_writing(lock_of_record(owner, key));
  if (!owners_.keeps_changes(owner)) return true;
  Owner& changes = changed_[std::string(owner)];

  const std::size_t old_size = load_sealed(owner, key).size();
  std::string sealed = value == Data() ? "" : store::seal(value);
  const Usage growth{.count = (sealed.empty() ? 0 : 1) - (old_size == 0 ? 0 : 1),
                     .bytes = std::ssize(sealed) - static_cast<std::int64_t>(old_size)};
  // A record that does not grow always fits, so a player who is past the limit can get back under it.
  if (owner != shared_owner && growth.bytes > 0 && !has_room(owner, changes, growth)) return false;

  changes.added.count += growth.count;
  changes.added.bytes += growth.bytes;
  sql_.written.replace_row(old_size, sealed.size());
  changes.sealed_by_key[std::string(key)] = std::move(sealed);
  return true;
}

void Records::write() {
  for (const auto& [owner, changes] : changed_) {
    for (const auto& [key, sealed] : changes.sealed_by_key) {
      if (sealed.empty()) {
        sql_.run_on(records_table, "DELETE FROM parlor_records WHERE player = ? AND name = ?", {owner, key});
      } else {
        sql_.upsert(records_table, {owner, key, store::Blob{sealed}});
      }
    }
  }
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
