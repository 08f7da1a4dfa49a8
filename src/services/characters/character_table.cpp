#include "services/characters/character_table.h"

#include "base/text.h"
#include "services/players/names.h"
#include "services/players/players.h"
#include "store/sealed.h"

namespace parlor::services::characters {
namespace {

using store::Row;
using store::Sql;

constexpr std::int64_t max_characters = 8;
constexpr std::size_t max_character_bytes = 8 << 10;  // A room could not take a larger one.

const store::Table characters_table{"parlor_characters", {"id"}, {}};

class CharactersInRooms final : public journal::SeatDataStore {
 public:
  void claim(Sql& sql, std::int64_t id, std::int64_t version, std::string_view room) const override {
    const std::int64_t claimed = sql.run_on(
        characters_table,
        "UPDATE parlor_characters SET room = ?, version = version + 1 WHERE id = ? AND version = ? AND room IS NULL",
        {room, id, version});
    // One that its player has just deleted plays on, and is gone when it leaves.
    if (claimed != 1 && sql.can_read() && sql.number("SELECT id FROM parlor_characters WHERE id = ?", {id}))
      throw store::SqlError("a character has changed on its way into a room");
  }

  void update(Sql& sql, std::int64_t id, std::string_view room, std::string_view sealed) const override {
    sql.run_on(characters_table, "UPDATE parlor_characters SET data = ? WHERE id = ? AND room = ?",
               {store::Blob{sealed}, id, room});
  }

  void release(Sql& sql, std::int64_t id, std::string_view room) const override {
    sql.run_on(characters_table, "UPDATE parlor_characters SET room = NULL WHERE id = ? AND room = ?", {id, room});
  }

  void release_all(Sql& sql, std::string_view room) const override {
    sql.run_on(characters_table, "UPDATE parlor_characters SET room = NULL WHERE room = ?", {room});
  }
};

}  // namespace

const journal::SeatDataStore& characters_in_rooms() {
  static const CharactersInRooms store;
  return store;
}

CharacterList list_characters(Sql& sql, const std::string& player, const std::string& game) {
  CharacterList list;
  sql.each("SELECT name, room, data FROM parlor_characters WHERE player = ? AND game = ? ORDER BY id", {player, game},
           [&](const Row& row) {
             const auto room = row.bytes(1).empty() ? std::nullopt : std::optional(row.text(1));
             list.characters.push_back({row.text(0), room, Data(store::unseal(row.bytes(2)))});
           });
  return list;
}

OrRefusal<match::Character> load_character(Sql& sql, const CharacterKey& key) {
  OrRefusal<match::Character> found = Refusal{"no_such_character", "you have no character of that name"};
  sql.each("SELECT id, version, name, data, room FROM parlor_characters WHERE game = ? AND name_key = ? AND player = ?",
           {key.game, fold(players::trimmed(key.name)), key.player}, [&](const Row& row) {
             if (row.bytes(4).empty()) {
               found = match::Character{row.integer(0), row.integer(1), row.text(2), Data(store::unseal(row.bytes(3)))};
             } else {
               found = Refusal{"character_busy", "that character is still in a world"};
             }
           });
  return found;
}

OrRefusal<StoredCharacter> create_character(Sql& sql, const CharacterKey& key, const Data& character, Millis now) {
  const std::string name = players::trimmed(key.name);
  if (const Verdict refusal = players::check_name(name)) return *refusal;
  if (character.size() > max_character_bytes) return Refusal{"too_large", "a character is at most 8 KiB"};

  const std::string name_key = fold(name);
  players::lock_name(sql, key.game, name);
  if (sql.number("SELECT id FROM parlor_characters WHERE game = ? AND name_key = ?", {key.game, name_key}) ||
      players::is_name_taken(sql, key.game, name)) {
    return Refusal{"name_taken", "another character has that name, or one that looks like it"};
  }
  if (sql.number("SELECT COUNT(*) FROM parlor_characters WHERE player = ? AND game = ?", {key.player, key.game}) >=
      max_characters) {
    return Refusal{"too_many_characters", "a player has at most 8 characters in a game"};
  }

  sql.run("INSERT INTO parlor_characters (player, game, name, name_key, version, data) VALUES (?, ?, ?, ?, 0, ?)",
          {key.player, key.game, name, name_key, store::Blob{store::seal(character)}});
  sql.written.add_row(character.size());
  players::take_name(sql, key.game, name, key.player);
  players::note_activity(sql, key.player, now);
  return StoredCharacter{name, std::nullopt, character};
}

OrRefusal<NoResult> delete_character(Sql& sql, const CharacterKey& key) {
  const OrRefusal<match::Character> found = load_character(sql, key);
  if (const auto* refusal = std::get_if<Refusal>(&found)) return *refusal;
  const auto& character = std::get<match::Character>(found);
  sql.run("DELETE FROM parlor_characters WHERE id = ?", {character.id});
  players::free_name(sql, key.game, character.name, key.player);
  return NoResult();
}

}  // namespace parlor::services::characters
