#include "match/room_seating.h"

namespace parlor::match {
namespace {

std::optional<Player> player_in(const RoomState& state, Seat seat) {
  const RoomData& data = state.data();
  if (data.match_id) {
    // A game that needs every seat filled never sees an empty one, not even after a forfeit.
    const bool is_gone = data.has_quit(seat) && state.allows_empty_seats() && !data.has_bot_in(seat);
    if (is_gone || data.players[seat].player.empty()) return std::nullopt;
    return data.players[seat];
  }
  if (data.has_bot_in(seat)) return bot_in(seat);
  const Member* person = data.person_in(seat);
  if (!person || data.sits_out(seat)) return std::nullopt;
  return person->who;
}

}  // namespace

std::optional<SeatedPlayer> seated_player(const RoomState& state, Seat seat) {
  const RoomData& data = state.data();
  if (seat < 0 || seat >= data.seats) throw std::out_of_range("there is no such seat");
  const std::optional<Player> who = player_in(state, seat);
  if (!who) return std::nullopt;
  const bool is_covered = data.phase == Phase::playing && data.has_bot_in(seat);
  return SeatedPlayer{who->player, who->name, who->guest, is_bot(who->player) || is_covered,
                      data.chairs.empty() ? Data() : data.chairs[seat].data};
}

}  // namespace parlor::match
