#include "services/characters/character_source.h"

#include "services/characters/character_table.h"
#include "services/players/players.h"

namespace parlor::services::characters {
namespace {

void take_character_back(LoopContext& context, const store::TaskRef& task, store::Done done) {
  const auto work = [id = task.id, now = context.loop.unix_time()](store::Sql& sql) {
    const std::optional<store::Task> stay = store::find_runnable_task(sql, id, now);
    if (!stay) return;
    lock_player(sql, stay->player);
    store::finish_task(sql, *stay);
    return_character(sql, *stay);
  };
  context.db.run(store::Lane::service, work, std::move(done));
}

}  // namespace

CharacterSource::CharacterSource(Registry& registry) : stores_rooms_(registry.settings.stores_rooms) {
  registry.add_seat_data_source(*this);
  registry.on_task(store::TaskKind::character, take_character_back);
}

void CharacterSource::enter(LoopContext& context, const room::Entrant& entrant, store::Task stay,
                            room::SeatHooks::Entered then) {
  const CharacterKey key{stay.player, stay.name, entrant.character.value_or("")};
  const auto work = [key, stay = std::move(stay), node = context.messenger.here().node,
                     is_lent = stores_rooms_](store::Sql& sql) -> OrRefusal<match::Stay> {
    lock_player(sql, key.player);
    const OrRefusal<TakenCharacter> loaded = load_character(sql, key);
    if (const auto* refusal = std::get_if<Refusal>(&loaded)) return *refusal;
    const auto& character = std::get<TakenCharacter>(loaded);
    players::note_activity(sql, key.player, stay.created_at);
    // A room that is not stored could never hand the character back, so it gets a copy.
    if (is_lent) lend_character(sql, character, stay, node);
    return match::Stay{is_lent ? stay.id : 0, character.data, character.name};
  };
  context.tasks.run_after_tasks_of(key.player, store::Lane::service, work,
                                   [then = std::move(then)](const std::optional<OrRefusal<match::Stay>>& entered) {
                                     then(entered.value_or(store::unavailable()));
                                   });
}

}  // namespace parlor::services::characters
