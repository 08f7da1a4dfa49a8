// What is stored about one player. These run in a transaction, off the loops.
#pragma once

#include "frontends/admin/players.h"
#include "services/characters/character_table.h"
#include "services/history/records.h"
#include "services/saves/saves.h"
#include "services/wallets/wallet.h"

namespace parlor::admin {

/// Returns the owner of a wallet or of records. The word "everyone" is not in the form of a player's id.
inline std::string owner_named(const std::string& player) { return player == "everyone" ? "" : player; }

inline Refusal unknown_player() { return {"no_such_player", "no player has that id, which is not its name"}; }

struct BanNote {
  std::string reason;
  Millis banned_at = 0;
};
PARLOR_FIELDS(BanNote, reason, banned_at)

struct CharacterRow : services::characters::StoredCharacter {
  std::string game;
};
BOOST_DESCRIBE_STRUCT(CharacterRow, (services::characters::StoredCharacter), (game))

/// A seat's data that on_exit has not yet taken back.
struct SeatRow {
  std::string game;
  std::string room;
  Millis since = 0;
  bool ended = false;
  Data data;
};
PARLOR_FIELDS(SeatRow, game, room, since, ended, data)

struct PlayerDetails : services::history::Profile {
  bool signed_in = false;
  bool online = false;
  std::optional<std::string> room{};
  std::optional<Millis> created_at{};
  std::optional<Millis> active_at{};  // Only a guest has this.
  std::optional<BanNote> ban{};
  std::vector<CharacterRow> characters{};
  std::vector<SeatRow> seats{};
};
BOOST_DESCRIBE_STRUCT(PlayerDetails, (services::history::Profile),
                      (signed_in, online, room, created_at, active_at, ban, characters, seats))

PlayerDetails details_of(store::Sql& sql, const std::string& player, const std::optional<PlayerRow>& session);

std::vector<services::saves::SaveSlot> saves_of(store::Sql& sql, const std::string& player);

/// A handler may name a record with any bytes, so a name travels as text or as bytes. Throws BadValue for all else.
std::string record_name_in(const Data& name);

struct RecordQuery {
  std::optional<std::string> prefix;
  std::optional<Data> after;
  std::optional<int> limit;
};
PARLOR_FIELDS(RecordQuery, prefix, after, limit)

struct RecordRow {
  Data name;
  Data data;
  std::string version;
};
PARLOR_FIELDS(RecordRow, name, data, version)

struct RecordPage {
  std::vector<RecordRow> records;
  std::optional<Data> next;
};
PARLOR_FIELDS(RecordPage, records, next)

OrRefusal<RecordPage> records_of(store::Sql& sql, const std::string& owner, const RecordQuery& query);
/// It differs for any other data, and is empty for a record that is not there.
std::string version_of(const Data& record);

/// Returns a text above all that start with `prefix`. With it an index can find them, which LIKE does not promise.
inline std::string end_of_prefix(const std::string& prefix) { return prefix + "\xf4\x8f\xbf\xbf"; }

}  // namespace parlor::admin
