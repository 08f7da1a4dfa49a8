#include "services/lobby/seating.h"

#include "protocol/refusals.h"

namespace parlor::services::lobby {
namespace {

/// If on_enter has refused one player, the others have done nothing wrong.
void open_room(LoopContext& context, Matched& matched) {
  const auto on_outcome = [&context, party = matched.party](const Outcome& outcome) {
    if (!outcome.refused) return;
    const auto refusal = decode<room::EntryRefusal>(outcome.data.node());
    for (const SessionAddress& holder : party) {
      if (refusal.member && refusal.member != holder.member) {
        send_to_holder(context, ReturnTicket{holder});
      } else {
        send_to_holder(context, EndTicket{holder, {refusal.code, refusal.message}});
      }
    }
  };
  context.rooms.open({.party = matched.party, .on_outcome = on_outcome}, std::move(matched.spec),
                     std::move(matched.group));
}

std::vector<FreeSeats> free_seats_in(const room::Rooms& rooms, const FindFreeSeats& asked) {
  constexpr std::size_t max_rooms = 64;
  std::vector<FreeSeats> found;
  for (const auto& [id, room] : rooms.vacant(asked.game, asked.kind, room::Vacancy::for_queue)) {
    if (const int count = room->open_seats(); count > 0) found.push_back({id, count});
    if (found.size() == max_rooms) break;
  }
  return found;
}

void backfill(LoopContext& context, const Backfill& message) {
  const auto on_outcome = [&context, room = message.room, holder = message.holder](const Outcome& outcome) {
    if (!outcome.refused) return;
    const auto refusal = decode<room::EntryRefusal>(outcome.data.node());
    if (refusal.member) return send_to_holder(context, EndTicket{holder, {refusal.code, refusal.message}});
    send_to_holder(context, ReturnTicket{holder, room});
  };
  room::Room* room = context.rooms.find(message.room);
  if (!room) return on_outcome(Outcome::refusal(no_such_room()));

  const auto& [member, who, policy, args] = message.player;
  room->request(
      {.from = {member}, .party = {message.holder}, .on_outcome = on_outcome},
      match::Join{.who = who, .policy = policy, .matchmade = true, .queued = true, .request = {.args = args}});
}

}  // namespace

/// A message from before a change of the map is dropped, because its sessions have entered the queue again.
void seat_matched_players(LoopContext& context) {
  cluster::Messenger& messenger = context.messenger;
  messenger.on<Matched>([&context](Matched& matched, const cluster::Envelope& envelope) {
    if (context.messenger.is_current(envelope)) open_room(context, matched);
  });
  messenger.on<Backfill>([&context](const Backfill& message, const cluster::Envelope& envelope) {
    if (context.messenger.is_current(envelope)) backfill(context, message);
  });
  messenger.on_question<FindFreeSeats>([&rooms = context.rooms](const FindFreeSeats& asked, const auto& respond) {
    respond(free_seats_in(rooms, asked));
  });
}

}  // namespace parlor::services::lobby
