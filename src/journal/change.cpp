#include "journal/change.h"

#include "store/sealed.h"
#include "store/tables/session_epochs.h"
#include "store/tables/sessions.h"

namespace parlor::journal {

void Change::save_character(const std::optional<match::SavedCharacter>& character) {
  if (character) sealed_characters.emplace_back(character->id, store::seal(character->data));
}

void Change::operator()(store::Sql& sql) const {
  if (entry) store::append(sql, *entry);

  if (departure) store::note_departure(sql, static_cast<std::int64_t>(*departure), room);
  for (const auto& [member, player] : arrivals) {
    store::note_arrival(sql, static_cast<std::int64_t>(member), room);
    store::note_place(sql, player, room);
  }

  if (claimed_character) seat_data->claim(sql, claimed_character->id, claimed_character->version, room);
  for (const auto& [id, sealed] : sealed_characters) seat_data->update(sql, id, room, sealed);
  if (released_character) seat_data->release(sql, *released_character, room);

  if (match) store::put_match(sql, *match);
  for (const auto& [id, announcement] : announcements) announce(sql, id, announcement);

  for (const std::int64_t journal : deleted_journals) store::delete_journal(sql, journal);
  if (pruned_journal) store::delete_inputs(sql, *pruned_journal);
  if (snapshot) store::put_snapshot(sql, *snapshot);
  if (closes_room) {
    store::delete_room(sql, room);
    seat_data->release_all(sql, room);
  }
}

}  // namespace parlor::journal
