#include "services/characters/character_source.h"
#include "services/characters/characters.h"
#include "services/players/names.h"

namespace parlor::services::characters {
namespace {

/// Format 5 had no keys of names. Its names all stay, even those that look alike.
void add_character_names(store::Sql& sql) {
  std::vector<CharacterKey> keys;
  sql.each("SELECT player, game, name FROM parlor_characters", {},
           [&](const store::Row& row) { keys.push_back({row.text(0), row.text(1), row.text(2)}); });
  for (const CharacterKey& key : keys) players::take_name(sql, key.game, key.name, key.player);
}

}  // namespace

void install(Registry& registry) {
  registry.schema.add(5, {
                             R"(CREATE TABLE IF NOT EXISTS parlor_characters (
         id {serial}, player {key} NOT NULL, game {key} NOT NULL, name {text} NOT NULL, name_key {key} NOT NULL,
         room {key}, version BIGINT NOT NULL, data {blob} NOT NULL,
         UNIQUE (game, name_key), UNIQUE (player, id), UNIQUE (room, id)) {table})",
                         });
  registry.schema.add(6, {}, add_character_names);
  registry.schema.add(8, {}, add_stays_for_characters);
  registry.delete_with_player("parlor_characters");
  registry.shared<CharacterSource>();

  registry.add_route("character.list", Characters::list);
  registry.add_route("character.create", Characters::create);
  registry.add_route("character.delete", Characters::erase);
  registry.add_route("world.enter", &Characters::enter);
}

}  // namespace parlor::services::characters
