// A session's characters, and their way into a world.
#include "account/characters.h"
#include "match/queries.h"
#include "protocol/refusals.h"
#include "session/sessions.h"

namespace parlor::session {

std::shared_ptr<const Rules> Session::world_named(const std::string& game) {
  const match::Catalog& games = home_.rooms().catalog();
  const auto found = games.find(game);
  if (!identity_) return refuse(unauthenticated()), nullptr;
  if (found == games.end()) return refuse(no_such_game(game)), nullptr;
  if (!found->second->info().is_world()) return refuse({"no_characters", "that game is no world"}), nullptr;
  return found->second;
}

void Session::list_characters(const std::string& game) {
  if (!world_named(game)) return;
  query(
      [game, player = identity_->who.player](store::Sql& sql) { return account::list_characters(sql, player, game); });
}

void Session::create_character(const std::string& game, const std::string& name, const Data& creation) {
  const std::shared_ptr<const Rules> rules = world_named(game);
  if (!rules) return;
  Outcome created = match::ask(*rules, [&] { return rules->create_character(creation.node()); });
  if (created.refused) return finish(std::move(created));
  transact([key = account::CharacterKey{identity_->who.player, game, name}, character = std::move(created.data),
            now = home_.loop().unix_time()](store::Sql& sql, auto&) {
    return account::create_character(sql, key, character, now);
  });
}

void Session::delete_character(const std::string& game, const std::string& name) {
  if (!world_named(game)) return;
  transact([key = account::CharacterKey{identity_->who.player, game, name}](store::Sql& sql, auto&) {
    return account::delete_character(sql, key);
  });
}

/// A player has one session at a time, and its successor waits for a call to a room, so nobody else can take the
/// character between this read and the room's claim.
void Session::enter_world(const std::string& game, const std::string& name, const std::optional<std::string>& room) {
  if (!world_named(game)) return;
  const std::optional<match::RoomSpec> spec = draft({game}, {.max_watchers = 0, .has_owner = false});
  if (!spec) return;
  const auto loaded = std::make_shared<std::variant<match::Character, Refusal>>();
  home_.db().read([loaded, key = account::CharacterKey{identity_->who.player, game, name}](
                      store::Sql& sql) { *loaded = account::load_character(sql, key); },
                  [this, loaded, spec, game, room](bool was_read) {
                    if (evicted_ || !was_read) return refuse(evicted_ ? replaced() : store::unavailable());
                    if (const auto* refusal = std::get_if<Refusal>(&*loaded)) return refuse(*refusal);
                    const match::Join join{.who = identity_->who,
                                           .policy = policy_.members,
                                           .game = game,
                                           .character = std::get<match::Character>(*loaded)};
                    room ? join_by_id(*room, join) : seek_seat(*spec, join);
                  });
}

}  // namespace parlor::session
