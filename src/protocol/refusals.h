// Refusals that are given in more than one place.
#pragma once

#include "base/text.h"
#include "parlor/game.h"

namespace parlor {

inline Refusal unauthenticated() { return {"unauthenticated", "sign in first, for one with auth.guest"}; }

inline Refusal no_such_game(std::string_view game) {
  return {"no_such_game", "this server has no game " + quote(game)};
}
inline Refusal no_such_room() { return {"no_such_room", "no room has that id"}; }
inline Refusal no_seat() { return {"room_full", "no seat is free"}; }
inline Refusal seat_taken() { return {"seat_taken", "someone else has that seat"}; }
inline Refusal wrong_password() { return {"wrong_password", "the room has another password"}; }
inline Refusal not_in_room() { return {"not_in_room", "create or join a room first"}; }
inline Refusal already_in_room() { return {"already_in_room", "leave your room first"}; }
inline Refusal not_seated() { return {"not_seated", "watchers cannot do that"}; }
inline Refusal not_playing() { return {"not_playing", "no match is running"}; }
inline Refusal no_frames() { return {"no_frames", "this game has no frame sync"}; }
inline Refusal game_error() { return {"game_error", "the game failed; the server's log has the cause"}; }
inline Refusal too_many_matches() {
  return {"throttled", "your address plays too many matches at once; wait a few minutes"};
}
inline Refusal too_much_stored() { return {"throttled", "your address has stored too much at once; wait a minute"}; }
inline Refusal bad_argument(std::string cause) { return {"bad_argument", std::move(cause)}; }

}  // namespace parlor
