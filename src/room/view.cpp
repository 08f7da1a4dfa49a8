#include "room/view.h"

#include "base/inspect.h"
#include "base/patch.h"

namespace parlor::room {

void vet_game_data(Node data) { vet_game_change(data, data); }

void vet_game_change(Node data, Node patch) {
  if (data.encoded().size() > max_game_data_bytes)
    throw std::length_error("a view, an event or a refusal is above 96 KiB");
  if (const auto flaw = inspect(patch.encoded()))
    throw BadValue("in a view, an event or a refusal, " + std::string(flaw->cause));
}

Roster roster_of(const Table& table) {
  const TableState& state = table.state();
  Roster roster;
  if (table.info().is_world()) return roster;  // its players are among its entities
  if (const Member* owner = state.owner()) roster.owner = owner->who.player;
  roster.seats.resize(state.seats);
  for (const Member& member : state.members) {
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
  for (Seat seat = 0; seat < std::ssize(state.chairs); ++seat) {
    const Chair& chair = state.chairs[seat];
    if (chair.bot) roster.seats[seat] = {bot_in(seat).player, bot_in(seat).name, true, true, chair.bot};
    if (chair.autoplay) roster.seats[seat]->autoplay = true;
  }
  return roster;
}

Stage stage_of(const Table& table, Viewer viewer) {
  const TableState& state = table.state();
  std::vector<std::optional<Millis>> clocks;
  if (state.policy.turn_ms > 0) {
    for (const Chair& chair : state.chairs) clocks.push_back(state.deadline_of(chair));
  }
  return {state.phase, state.matches,     state.match_id, table.at(viewer), state.result,
          state.rated, std::move(clocks), state.sheet,    state.tick,       table.view(viewer)};
}

Data whole_view(const Table& table, Viewer viewer) {
  const TableState& state = table.state();
  const Heading heading{state.room,           std::string(table.info().name), state.options,       state.policy.start,
                        state.policy.turn_ms, table.info().tick_rate,         state.policy.listed, viewer};
  return encode(RoomView{heading, stage_of(table, viewer), roster_of(table)});
}

Data after_tick(Node view, Node push) {
  Cursor parts = push.items();
  std::string patch;
  Writer out(patch);
  out.map(2).text("tick").list(1).value(parts.next());
  out.text("view").value(parts.next());
  return apply_patch(view, Node(patch));
}

void apply_entities(Entities& entities, Node list) {
  for (Cursor items = list.items(); items;) {
    const std::uint64_t id = items.next().unsigned_integer();
    const Node patch = items.next();
    if (patch.kind() == Kind::list && !patch.items()) {
      entities.erase(id);
    } else {
      entities[id] = apply_patch(entities[id].node(), patch);
    }
  }
}

}  // namespace parlor::room
