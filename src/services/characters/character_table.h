// The stored characters: what a player keeps between visits to a world.
#pragma once

#include "journal/seat_data_store.h"
#include "match/input.h"
#include "protocol/outcome.h"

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
/// It refuses a character that is in a room.
OrRefusal<match::Character> load_character(store::Sql& sql, const CharacterKey& key);

// The player must be locked for these two.
OrRefusal<StoredCharacter> create_character(store::Sql& sql, const CharacterKey& key, const Data& character,
                                            Millis now);
OrRefusal<NoResult> delete_character(store::Sql& sql, const CharacterKey& key);

/// Returns the way by which rooms write the characters that are in them.
const journal::SeatDataStore& characters_in_rooms();

}  // namespace parlor::services::characters
