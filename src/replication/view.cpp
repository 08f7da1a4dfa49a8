#include "replication/view.h"

#include "base/compact_type.h"
#include "base/patch.h"

namespace parlor::replication {
namespace {

struct ViewWithTypes : RoomView {
  Data types;
};
BOOST_DESCRIBE_STRUCT(ViewWithTypes, (RoomView), (types))

RoomView room_view_of(const match::RoomState& state, Viewer viewer) {
  const match::RoomData& data = state.data();
  const RoomHeader header{.room = data.room,
                          .game = std::string(state.info().name),
                          .options = data.options,
                          .start = data.policy.start,
                          .turn_ms = data.policy.turn_ms,
                          .tick_rate = state.tick_rate(),
                          .listed = data.policy.listed,
                          .locked = data.is_locked(),
                          .min_seats = state.players_needed(),
                          .teams = state.teams(),
                          .late_join = state.info().takes_late_joins(),
                          .seat = viewer};
  return {header, match_view_of(state, viewer), roster_of(state)};
}

Data types_for(const match::RoomState& state, PatchForm form) {
  const Data& types = state.rules()->compact_types().described;
  if (form == PatchForm::compact) return types;
  std::string addition;
  Writer(addition).map(1).text("cumulative").list(1).boolean(true);
  return apply_patch(types.node(), Node(addition));
}

}  // namespace

Roster roster_of(const match::RoomState& state) {
  const match::RoomData& data = state.data();
  Roster roster;
  if (state.info().is_world()) return roster;  // A world's players are among its entities.
  if (const match::Member* owner = data.owner()) roster.owner = owner->who.player;
  roster.sitting_out = data.extra().sitting_out;
  roster.seats.resize(data.seats);
  for (const match::Member& member : data.members) {
    if (member.seat) {
      roster.seats[*member.seat] = {.player = member.who.player,
                                    .name = member.who.name,
                                    .ready = member.ready,
                                    .online = member.online,
                                    .guest = member.who.guest};
    } else {
      roster.watchers.push_back(member.who);
    }
  }
  for (Seat seat = 0; seat < std::ssize(data.chairs); ++seat) {
    const match::SeatState& seat_state = data.chairs[seat];
    if (seat_state.bot)
      roster.seats[seat] = {match::bot_in(seat).player, match::bot_in(seat).name, true, true, seat_state.bot};
    if (seat_state.autoplay) roster.seats[seat]->autoplay = true;
  }
  return roster;
}

MatchView match_view_of(const match::RoomState& state, Viewer viewer) {
  return match_view_of(state, viewer, state.view(viewer));
}

MatchView match_view_of(const match::RoomState& state, Viewer viewer, Data game_view) {
  const match::RoomData& data = state.data();
  std::vector<std::optional<Millis>> clocks;
  if (data.policy.turn_ms > 0) {
    for (const match::SeatState& seat_state : data.chairs) clocks.push_back(data.deadline_of(seat_state));
  }
  return {data.phase,          data.matches,       data.match_id,
          state.at(viewer),    data.result.copy(), data.rated,
          std::move(clocks),   data.sheet,         state.tick_shown_to(viewer),
          std::move(game_view)};
}

Data whole_view(const match::RoomState& state, Viewer viewer) { return encode(room_view_of(state, viewer)); }

NoticePtr whole_view_notice(const match::RoomState& state, Viewer viewer, PatchForm form) {
  const std::string& room = state.data().room;
  if (state.info().tick_rate == 0) return view_notice(room, whole_view(state, viewer));
  if (form == PatchForm::plain) return view_notice(room, whole_view(state, viewer), form);
  const ViewWithTypes view{room_view_of(state, viewer), types_for(state, form)};
  return view_notice(room, encode(view), form);
}

}  // namespace parlor::replication
