// The stored characters: what a player keeps between visits to a world.
#pragma once

#include "protocol/outcome.h"
#include "store/tables/tasks.h"

namespace parlor::services::characters {

struct CharacterKey {
  std::string player;
  std::string game;
  std::string name;
};

struct StoredCharacter {
  std::string name;
  std::optional<std::string> room;
  Data character;
};
PARLOR_FIELDS(StoredCharacter, name, room, character)

struct CharacterList {
  std::vector<StoredCharacter> characters;
};
PARLOR_FIELDS(CharacterList, characters)

CharacterList list_characters(store::Sql& sql, const std::string& player, const std::string& game);

// The player must be locked for the rest.
OrRefusal<StoredCharacter> create_character(store::Sql& sql, const CharacterKey& key, const Data& character,
                                            Millis now);
OrRefusal<NoResult> delete_character(store::Sql& sql, const CharacterKey& key);

struct TakenCharacter {
  std::int64_t id = 0;
  std::string name;
  Data data;
};

/// It refuses a character that is in a room.
OrRefusal<TakenCharacter> load_character(store::Sql& sql, const CharacterKey& key);
/// Marks the character as in the stay's room, and stores the stay. Only that stay can change it from then on.
void lend_character(store::Sql& sql, const TakenCharacter& character, store::Task stay, std::int64_t node);
/// Stores what an ended stay hands back, and frees its character.
void return_character(store::Sql& sql, const store::Task& stay);

/// Gives each character that format 5 had in a world a stay, with the character's own id. No other task has so low an
/// id.
void add_stays_for_characters(store::Sql& sql);

}  // namespace parlor::services::characters
