#include "account/characters.h"

#include "account/credentials.h"
#include "base/text.h"
#include "store/name_table.h"
#include "store/player_tables.h"
#include "store/sealed.h"

namespace parlor::account {
namespace {

using store::Row;
using store::Sql;

constexpr std::int64_t max_characters = 8;
constexpr std::size_t max_character_bytes = 8 << 10;  // as in a room, which could not take a larger one

struct Listed {
  std::string name;
  std::optional<std::string> room;
  Data character;
};
PARLOR_FIELDS(Listed, name, room, character)

struct List {
  std::vector<Listed> characters;
};
PARLOR_FIELDS(List, characters)

}  // namespace

Outcome list_characters(Sql& sql, const std::string& player, const std::string& game) {
  List list;
  sql.each("SELECT name, room, data FROM parlor_characters WHERE player = ? AND game = ? ORDER BY id", {player, game},
           [&](const Row& row) {
             const auto room = row.bytes(1).empty() ? std::nullopt : std::optional(row.text(1));
             list.characters.push_back({row.text(0), room, Data(store::unseal(row.bytes(2)))});
           });
  return Outcome::of(list);
}

Outcome create_character(Sql& sql, const CharacterKey& key, const Data& character, Millis now) {
  const std::string name = trimmed(key.name);
  if (const Verdict refusal = check_name(name)) return Outcome::refusal(*refusal);
  if (character.size() > max_character_bytes) return Outcome::refusal({"too_large", "a character is at most 8 KiB"});
  const std::string name_key = fold(name);
  if (sql.number("SELECT id FROM parlor_characters WHERE game = ? AND name_key = ?", {key.game, name_key}) ||
      store::is_name_taken(sql, key.game, name)) {
    return Outcome::refusal({"name_taken", "another character has that name, or one that looks like it"});
  }
  if (sql.number("SELECT COUNT(*) FROM parlor_characters WHERE player = ? AND game = ?", {key.player, key.game}) >=
      max_characters) {
    return Outcome::refusal({"too_many_characters", "a player has at most 8 characters in a game"});
  }
  sql.run("INSERT INTO parlor_characters (player, game, name, name_key, version, data) VALUES (?, ?, ?, ?, 0, ?)",
          {key.player, key.game, name, name_key, store::Blob{store::seal(character)}});
  sql.written.add_row(character.size());
  store::take_name(sql, key.game, name, key.player);

  store::note_activity(sql, key.player, now);
  return Outcome::of(Listed{name, std::nullopt, character});
}

Outcome delete_character(Sql& sql, const CharacterKey& key) {
  const auto found = load_character(sql, key);
  if (const auto* refusal = std::get_if<Refusal>(&found)) return Outcome::refusal(*refusal);
  const auto& character = std::get<match::Character>(found);
  sql.run("DELETE FROM parlor_characters WHERE id = ?", {character.id});
  store::free_name(sql, key.game, character.name, key.player);
  return {};
}

std::variant<match::Character, Refusal> load_character(Sql& sql, const CharacterKey& key) {
  std::variant<match::Character, Refusal> found = Refusal{"no_such_character", "you have no character of that name"};
  sql.each("SELECT id, version, name, data, room FROM parlor_characters WHERE game = ? AND name_key = ? AND player = ?",
           {key.game, fold(trimmed(key.name)), key.player}, [&](const Row& row) {
             if (row.bytes(4).empty()) {
               found = match::Character{row.integer(0), row.integer(1), row.text(2), Data(store::unseal(row.bytes(3)))};
             } else {
               found = Refusal{"character_busy", "that character is still in a world"};
             }
           });
  return found;
}

}  // namespace parlor::account
