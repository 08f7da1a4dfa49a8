#include "services/characters/characters.h"

#include "match/queries.h"

namespace parlor::services::characters {
namespace {

Verdict check_is_world(const Request& request, const std::string& game) {
  const auto found = request.context.games.find(game);
  if (found == request.context.games.end()) return no_such_game(game);
  if (!found->second->info().is_world()) return Refusal{"no_characters", "that game is no world"};
  return {};
}

}  // namespace

void Characters::list(Call<CharacterList> call, const WorldArgs& args) {
  if (const Verdict refusal = check_is_world(call, args.game)) return call.refuse(*refusal);
  call.query(
      [game = args.game, player = call.who().player](store::Sql& sql) { return list_characters(sql, player, game); });
}

void Characters::create(Call<StoredCharacter> call, const CreateCharacterArgs& args) {
  if (const Verdict refusal = check_is_world(call, args.game)) return call.refuse(*refusal);
  const Rules& rules = *call.context.games.at(args.game);
  const Data options = args.options.value_or(encode(NoArgs()));
  Outcome created = match::ask(rules, [&] { return rules.create_character(options.node()); });
  if (created.refused) return call.session.finish(std::move(created));
  call.transact([key = CharacterKey{call.who().player, args.game, args.name}, character = std::move(created.data),
                 now = call.unix_time()](store::Sql& sql) { return create_character(sql, key, character, now); });
}

void Characters::erase(Call<NoResult> call, const CharacterArgs& args) {
  if (const Verdict refusal = check_is_world(call, args.game)) return call.refuse(*refusal);
  call.transact([key = CharacterKey{call.who().player, args.game, args.name}](store::Sql& sql) {
    return delete_character(sql, key);
  });
}

/// A player has one session at a time, and its successor waits for a call to a room. So nobody else can take the
/// character between this read and the room's claim.
void Characters::enter(Call<Seated> call, const EnterArgs& args) {
  if (const Verdict refusal = check_is_world(call, args.game)) return call.refuse(*refusal);
  const OrRefusal<match::RoomSpec> spec = lobby_.admit(call, {args.game}, {.max_watchers = 0, .has_owner = false});
  if (const auto* refusal = std::get_if<Refusal>(&spec)) return call.refuse(*refusal);

  const auto load = [key = CharacterKey{call.who().player, args.game, args.character}](store::Sql& sql) {
    return load_character(sql, key);
  };
  call.read(Request::Sees::commits, load, [this, call, args, spec](const OrRefusal<match::Character>& loaded) {
    if (call.session.evicted()) return call.refuse(session::replaced());
    if (const auto* refusal = std::get_if<Refusal>(&loaded)) return call.refuse(*refusal);
    const match::Join join{.who = call.who(),
                           .policy = call.session.policy().members,
                           .game = args.game,
                           .character = std::get<match::Character>(loaded)};
    if (args.room) return lobby_.enter_by_id(call, *args.room, join);
    lobby::Lobby::enter_any(call, std::get<match::RoomSpec>(spec), join);
  });
}

}  // namespace parlor::services::characters
