#include "services/saves/saves.h"

#include <fmt/core.h>

#include "base/text.h"
#include "protocol/refusals.h"
#include "services/players/players.h"
#include "store/sealed.h"

namespace parlor::services::saves {
namespace {

using store::Sql;

constexpr std::int64_t max_slots = 16;
constexpr std::size_t max_slot_characters = 32;
constexpr std::size_t max_data_bytes = 32 << 10;

const store::Table saves_table{"parlor_saves", {"player", "slot"}, {"version", "data"}};
const store::Table save_versions_table{"parlor_save_versions", {"player"}, {"highest"}};

/// Both are 0 for an empty slot.
struct Stored {
  std::int64_t version = 0;
  std::size_t bytes = 0;
};

Stored stored_in(Sql& sql, const std::string& player, const std::string& slot) {
  Stored stored;
  sql.each("SELECT version, LENGTH(data) FROM parlor_saves WHERE player = ? AND slot = ?", {player, slot},
           [&](const store::Row& row) { stored = {row.integer(0), static_cast<std::size_t>(row.integer(1))}; });
  return stored;
}

/// A new save counts on from here, so that a device which remembers a deleted one cannot take the new one for it.
/// It is one number for all of a player's slots, since there is no end to their names.
std::int64_t highest_deleted_version(Sql& sql, const std::string& player) {
  return sql.number("SELECT highest FROM parlor_save_versions WHERE player = ?", {player}).value_or(0);
}

Verdict check_change(const SlotArgs& args, std::int64_t version) {
  if (version == 0 && !is_label(args.slot, max_slot_characters))
    return bad_argument("slot: expected 1 to 32 printable characters");
  if (args.version.value_or(version) == version) return {};
  return Refusal{"version_conflict", fmt::format("the slot is at version {}", version)};
}

}  // namespace

SaveList list_saves(Sql& sql, const std::string& player) {
  SaveList list;
  sql.each("SELECT slot, version FROM parlor_saves WHERE player = ? ORDER BY slot", {player},
           [&](const store::Row& row) { list.slots.push_back({row.text(0), row.integer(1)}); });
  return list;
}

SaveSlot get_save(Sql& sql, const std::string& player, const std::string& slot) {
  SaveSlot save{{slot}, {}};
  sql.each("SELECT version, data FROM parlor_saves WHERE player = ? AND slot = ?", {player, slot},
           [&](const store::Row& row) {
             save.version = row.integer(0);
             save.data = Data(store::unseal(row.bytes(1)));
           });
  return save;
}

OrRefusal<SlotVersion> put_save(Sql& sql, const std::string& player, const PutArgs& args, Millis now,
                                const store::TakeSpace& take_space) {
  const auto [version, old_bytes] = stored_in(sql, player, args.slot);
  if (const Verdict refusal = check_change(args, version)) return *refusal;
  if (args.data.size() > max_data_bytes) return Refusal{"too_large", "a slot holds at most 32 KiB"};
  if (version == 0 && sql.number("SELECT COUNT(*) FROM parlor_saves WHERE player = ?", {player}) >= max_slots) {
    return Refusal{"too_many_slots", "a player has at most 16 slots"};
  }
  const std::int64_t next = 1 + (version == 0 ? highest_deleted_version(sql, player) : version);
  const std::string sealed = store::seal(args.data);
  store::WriteCount count;
  count.replace_row(old_bytes, sealed.size());
  if (!take_space(count)) return too_much_stored();
  sql.upsert(saves_table, {player, args.slot, next, store::Blob{sealed}});
  sql.written = count;
  players::note_activity(sql, player, now);
  return SlotVersion{args.slot, next};
}

OrRefusal<NoResult> delete_save(Sql& sql, const std::string& player, const SlotArgs& args) {
  const std::int64_t version = stored_in(sql, player, args.slot).version;
  if (const Verdict refusal = check_change(args, version)) return *refusal;
  sql.run("DELETE FROM parlor_saves WHERE player = ? AND slot = ?", {player, args.slot});
  if (version > highest_deleted_version(sql, player)) sql.upsert(save_versions_table, {player, version});
  return NoResult();
}

}  // namespace parlor::services::saves
