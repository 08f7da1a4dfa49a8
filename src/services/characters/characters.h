#pragma once

#include "services/characters/character_table.h"
#include "services/lobby/lobby.h"

namespace parlor::services::characters {

struct WorldArgs {
  std::string game;
};
PARLOR_FIELDS(WorldArgs, game)

struct CharacterArgs : WorldArgs {
  std::string name;
};
BOOST_DESCRIBE_STRUCT(CharacterArgs, (WorldArgs), (name))

struct CreateCharacterArgs : CharacterArgs {
  std::optional<Data> options;
};
BOOST_DESCRIBE_STRUCT(CreateCharacterArgs, (CharacterArgs), (options))

struct EnterArgs : WorldArgs {
  std::string character;
  std::optional<std::string> room{};
};
BOOST_DESCRIBE_STRUCT(EnterArgs, (WorldArgs), (character, room))

/// A signed-in player's characters, and their way into a world.
class Characters {
 public:
  explicit Characters(Registry& registry) : lobby_(registry.shared<lobby::Lobby>()) {}

  static void list(Call<CharacterList> call, const WorldArgs& args);
  static void create(Call<StoredCharacter> call, const CreateCharacterArgs& args);
  static void erase(Call<NoResult> call, const CharacterArgs& args);
  /// Without a room, it enters any instance that has a free seat, or else a new one.
  void enter(Call<Seated> call, const EnterArgs& args);

 private:
  lobby::Lobby& lobby_;
};

}  // namespace parlor::services::characters
