#include "journal/change.h"

#include "store/sealed.h"
#include "store/tables/session_epochs.h"
#include "store/tables/sessions.h"

namespace parlor::journal {

void Change::save_seat_data(const match::RoomState& state, Seat seat) {
  const std::int64_t stay = state.data().chairs[seat].stay;
  if (stay != 0) seat_data.push_back({stay, store::seal(state.data_of_stay(seat))});
}

void Change::operator()(store::Sql& sql) const {
  if (entry) store::append(sql, *entry);
  if (frame) store::put_frame(sql, *frame);

  if (departure) store::note_departure(sql, static_cast<std::int64_t>(*departure), room);
  for (const auto& [member, player] : arrivals) {
    store::note_arrival(sql, static_cast<std::int64_t>(member), room);
    store::note_place(sql, player, room);
  }

  for (const std::int64_t stay : begun_stays) store::seat_stay(sql, stay);
  for (const auto& [stay, sealed, reason] : seat_data) {
    if (reason) {
      store::end_stay(sql, stay, *reason, sealed, now);
    } else {
      store::update_stay(sql, stay, sealed);
    }
  }

  if (match) store::put_match(sql, *match);
  if (result_task) store::add_task(sql, result_task->task, result_task->players);
  for (const auto& [id, announcement] : announcements) announce(sql, id, announcement);

  for (const std::int64_t journal : deleted_journals) store::delete_journal(sql, journal);
  if (pruned_journal) store::delete_inputs(sql, *pruned_journal);
  if (deleted_frames) store::delete_match_frames(sql, *deleted_frames);
  if (deleted_frame_snapshots) store::delete_frame_snapshots(sql, *deleted_frame_snapshots);
  if (snapshot) store::put_snapshot(sql, *snapshot);
  if (closes_room) store::delete_room(sql, room);
  if (ends_all_stays) store::end_stays_in(sql, room, *ends_all_stays, now);
}

}  // namespace parlor::journal
