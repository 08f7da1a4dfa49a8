#include "match/format_5.h"

namespace parlor::match::format_5 {
namespace {

struct Chair {
  std::optional<std::int64_t> character;
};
PARLOR_FIELDS(Chair, character)

}  // namespace

void read_characters(Node saved_room, RoomData& room) {
  const std::optional<Node> saved_chairs = saved_room.find("chairs");
  if (room.is_past_format_5 || !saved_chairs) return;
  const auto chairs = decode<std::vector<Chair>>(*saved_chairs);
  for (std::size_t seat = 0; seat < chairs.size(); ++seat) {
    if (chairs[seat].character) room.chairs.at(seat).stay = *chairs[seat].character;
  }
}

void read_character(Node saved_input, Input& input) {
  auto* join = std::get_if<Join>(&input.action);
  const std::optional<Node> character = join ? saved_input.find("action")->find("character") : std::nullopt;
  if (character) join->stay = decode<std::optional<Stay>>(*character);
}

}  // namespace parlor::match::format_5
