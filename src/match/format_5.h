// What it takes to replay the rooms of format 5.
//
// Such a room has RoomData::is_past_format_5 false, and then goes by the rules under which its journal was written:
// - a drop-in match has no id, starts again only with every seat taken, and tells its game only of newcomers;
// - the owner of a drop-in room can kick a player during a match;
// - a game does not hear `left` when a bot covers the seat.
//
// A drop-in room takes today's rules when it is recovered, and any other when its next match starts.
#pragma once

#include "match/room_data.h"

namespace parlor::match::format_5 {

// Format 5 named a character by its own id. The migration has given that id to the character's stay.

void read_characters(Node saved_room, RoomData& room);
void read_character(Node saved_input, Input& input);

}  // namespace parlor::match::format_5
