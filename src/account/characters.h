#pragma once

#include "room/session_sender.h"
#include "store/sql.h"

namespace parlor::account {

struct CharacterKey {
  std::string player;
  std::string game;
  std::string name;
};

Outcome list_characters(store::Sql& sql, const std::string& player, const std::string& game);
Outcome create_character(store::Sql& sql, const CharacterKey& key, const Data& character, Millis now);
Outcome delete_character(store::Sql& sql, const CharacterKey& key);

/// Refuses one that is in a room.
std::variant<match::Character, Refusal> load_character(store::Sql& sql, const CharacterKey& key);

}  // namespace parlor::account
