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

std::int64_t character_of(const store::Task& stay) { return store::unseal(stay.sealed_subject).integer(); }

}  // namespace

/// The newest form of a character that is in a room is with its stay.
CharacterList list_characters(Sql& sql, const std::string& player, const std::string& game) {
  std::map<std::int64_t, std::string> lent;
  for (store::Task& stay : store::find_stays(sql, player, store::TaskKind::character))
    lent[character_of(stay)] = std::move(stay.sealed_data);

  CharacterList list;
  sql.each("SELECT name, room, data, id FROM parlor_characters WHERE player = ? AND game = ? ORDER BY id",
           {player, game}, [&](const Row& row) {
             const auto room = row.bytes(1).empty() ? std::nullopt : std::optional(row.text(1));
             const auto newer = lent.find(row.integer(3));
             const std::string_view sealed = newer == lent.end() ? row.bytes(2) : newer->second;
             list.characters.push_back({row.text(0), room, Data(store::unseal(sealed))});
           });
  return list;
}

OrRefusal<TakenCharacter> load_character(Sql& sql, const CharacterKey& key) {
  OrRefusal<TakenCharacter> found = Refusal{"no_such_character", "you have no character of that name"};
  sql.each("SELECT id, name, data, room FROM parlor_characters WHERE game = ? AND name_key = ? AND player = ?",
           {key.game, fold(players::trimmed(key.name)), key.player}, [&](const Row& row) {
             if (row.bytes(3).empty()) {
               found = TakenCharacter{row.integer(0), row.text(1), Data(store::unseal(row.bytes(2)))};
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
  const OrRefusal<TakenCharacter> found = load_character(sql, key);
  if (const auto* refusal = std::get_if<Refusal>(&found)) return *refusal;
  const auto& character = std::get<TakenCharacter>(found);
  sql.run("DELETE FROM parlor_characters WHERE id = ?", {character.id});
  players::free_name(sql, key.game, character.name, key.player);
  return NoResult();
}

void lend_character(Sql& sql, const TakenCharacter& character, store::Task stay, std::int64_t node) {
  sql.run("UPDATE parlor_characters SET room = ? WHERE id = ?", {stay.room, character.id});
  stay.sealed_subject = store::seal(encode(character.id));
  stay.sealed_data = store::seal(character.data);
  store::add_stay(sql, stay, node);
}

void return_character(Sql& sql, const store::Task& stay) {
  sql.run("UPDATE parlor_characters SET room = NULL, data = ? WHERE id = ?",
          {store::Blob{stay.sealed_data}, character_of(stay)});
}

void add_stays_for_characters(Sql& sql) {
  std::vector<store::Task> stays;
  sql.each(
      "SELECT id, game, player, room, data FROM parlor_characters WHERE room IS NOT NULL", {}, [&](const Row& row) {
        store::Task& stay = stays.emplace_back(store::Task{{row.integer(0), store::TaskKind::character, row.text(1)}});
        stay.player = row.text(2);
        stay.room = row.text(3);
        stay.sealed_subject = store::seal(encode(stay.id));
        stay.sealed_data = row.text(4);
      });
  for (const store::Task& stay : stays) {
    store::add_stay(sql, stay, 0);
    store::seat_stay(sql, stay.id);
  }
}

}  // namespace parlor::services::characters
