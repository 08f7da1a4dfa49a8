// How matched players get from the matchmaker into a room, and back if it does not take them.
#pragma once

#include "services/loop_context.h"

namespace parlor::services::lobby {

/// It makes a room for a group.
struct Matched {
  static constexpr std::string_view name = "matched";
  match::PortableSpec spec;
  match::SeatGroup group;
  std::vector<SessionAddress> party;
};
PARLOR_FIELDS(Matched, spec, group, party)

struct FreeSeats {
  std::string room;
  int count = 0;
};
PARLOR_FIELDS(FreeSeats, room, count)

/// It asks a loop for some of its running matches of one kind that the queue may fill.
struct FindFreeSeats {
  static constexpr std::string_view name = "find_free_seats";
  using Answer = std::vector<FreeSeats>;
  std::string game;
  std::string kind;
};
PARLOR_FIELDS(FindFreeSeats, game, kind)

/// It seats one player in a running match.
struct Backfill {
  static constexpr std::string_view name = "backfill";
  std::string room;
  match::MatchedPlayer player;
  SessionAddress holder;
};
PARLOR_FIELDS(Backfill, room, player, holder)

/// It tells a session that its ticket will not be matched.
struct EndTicket {
  static constexpr std::string_view name = "end_ticket";
  SessionAddress to;
  Unqueued why;
};
PARLOR_FIELDS(EndTicket, to, why)

/// It tells a session that its match has come to nothing through no fault of its own, so its ticket waits on.
struct ReturnTicket {
  static constexpr std::string_view name = "return_ticket";
  SessionAddress to;
  std::optional<std::string> refused_by{};
};
PARLOR_FIELDS(ReturnTicket, to, refused_by)

template <class Message>
void send_to_holder(LoopContext& context, Message message) {
  if (const std::optional<cluster::LoopAddress> place = context.sessions.place_of(message.to))
    context.messenger.send(*place, std::move(message));
}

/// Lets a loop's rooms take the first three of these messages. Call it before the loops start.
void seat_matched_players(LoopContext& context);

}  // namespace parlor::services::lobby
