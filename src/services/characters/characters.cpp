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
      [game = args.game, player = call.who().player](store::Sql& sql) { return list_characters(sql, player, game); },
      Request::Sees::hooks);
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
  call.after_hooks([call, key = CharacterKey{call.who().player, args.game, args.name}] {
    call.transact([key](store::Sql& sql) { return delete_character(sql, key); });
  });
}

void Characters::enter(Call<Seated> call, const EnterArgs& args) {
  if (const Verdict refusal = check_is_world(call, args.game)) return call.refuse(*refusal);
  const OrRefusal<match::RoomSpec> spec = lobby_.admit(call, {args.game}, {.max_watchers = 0, .has_owner = false});
  if (const auto* refusal = std::get_if<Refusal>(&spec)) return call.refuse(*refusal);

  const match::Join join{.who = call.who(),
                         .policy = call.session.policy().members,
                         .game = args.game,
                         .request = {.character = args.character}};
  if (args.room) return lobby_.enter_by_id(call, *args.room, join);
  lobby::Lobby::enter_any(call, std::get<match::RoomSpec>(spec), join);
}

}  // namespace parlor::services::characters
