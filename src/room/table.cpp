#include "room/table.h"

#include <fmt/core.h>

#include "room/soundness.h"

namespace parlor::room {
namespace {

struct SavedTable {
  std::string edition;
  TableState table;
  Data match;
};
PARLOR_FIELDS(SavedTable, edition, table, match)

}  // namespace

Table::Table(const Blueprint& blueprint, std::string room, Random random) : rules_(blueprint.rules) {
  state_.room = std::move(room);
  state_.instance = static_cast<std::uint32_t>(random.next());
  state_.options = blueprint.options;
  state_.policy = blueprint.policy;
  state_.seats = blueprint.seats;
  state_.random = random;
  state_.marks_guests = true;
  review_turns(std::nullopt);
}

Table::Table(std::shared_ptr<const Rules> rules, Node saved) : rules_(std::move(rules)) {
  auto [edition, table, match] = decode<SavedTable>(saved, Missing::keep_default);  // it may predate a field
  require_sound(table, info());
  state_ = std::move(table);
  if (state_.phase != Phase::waiting) match_ = rules_->restore(match.node());
  review_turns(std::nullopt);  // or the game's having turns
}

Data Table::save() const { return encode(SavedTable{rules_->edition(), state_, save_match()}); }

std::string Table::edition_of(Node saved) {
  const std::optional<Node> edition = saved.find("edition");
  return edition ? std::string(edition->text()) : "";
}

Table Table::upgraded(const std::shared_ptr<const Rules>& rules, Node saved, int rules_version) {
  auto table = decode<SavedTable>(saved, Missing::keep_default);
  if (table.table.phase != Phase::waiting) table.match = rules->upgrade(table.match.node(), rules_version);
  table.table.options = rules->complete_options(table.table.options.node());
  for (Chair& chair : table.table.chairs) chair.steering = {};
  return {rules, encode(table).node()};
}

Table Table::under(const std::shared_ptr<const Rules>& rules) const {
  const Info& other = rules->info();
  if (other.tick_rate != info().tick_rate || other.drop_in != info().drop_in ||
      rules->has_turns() != rules_->has_turns() || (rules_->has_bot() && !rules->has_bot()) ||
      rules->seats(rules->complete_options(state_.options.node()).node()) != state_.seats) {
    throw std::runtime_error("its seats, turns, tick rate or drop-in differ, or its bot is gone");
  }
  SavedTable saved{rules->edition(), state_,
                   match_ ? rules->upgrade(match_->save().node(), info().rules_version) : Data()};
  for (Chair& chair : saved.table.chairs) chair.steering = {};
  return {rules, encode(saved).node()};
}

void Table::mark_guests(const std::function<void(Player&)>& mark) {
  if (std::exchange(state_.marks_guests, true)) return;
  for (Member& member : state_.members) mark(member.who);
  for (Player& player : state_.players) mark(player);
}

bool Table::review_turns(Viewer mover) {
  state_.chairs.resize(rules_->has_turns() || info().tick_rate > 0 ? state_.seats : 0);
  if (!rules_->has_turns()) return false;
  bool turn_began = false;
  for (Seat seat = 0; seat < std::ssize(state_.chairs); ++seat) {
    Chair& chair = state_.chairs[seat];
    if (state_.phase != Phase::playing || !match_->awaits(seat)) {
      chair.awaited_since.reset();
      chair.clock.reset();
    } else if (!chair.awaited_since) {
      chair.begin_turn(state_.time);
      turn_began = true;
    } else {
      if (!chair.clock) chair.clock = {*chair.awaited_since};  // format 5 has none
      if (seat == mover) chair.awaited_since = state_.time;
    }
  }
  // Where all move at once, the last to move in one round is awaited in the next with no break.
  if (turn_began && mover && state_.chairs[*mover].awaited_since) state_.chairs[*mover].begin_turn(state_.time);
  return turn_began;
}

bool Table::awaits_company() const {
  const bool is_new = state_.phase == Phase::waiting || (info().drop_in && !state_.had_company);
  return is_new && state_.policy.has_owner && !state_.matchmade && state_.people_seated() == 1 && free_seats() > 0;
}

int Table::free_seats() const {
  if (state_.closed || (state_.phase == Phase::playing && !info().drop_in)) return 0;
  return state_.seats - state_.people_seated() - state_.bots();
}

Millis Table::next_tick_time() const {
  const auto elapsed = [&](std::int64_t ticks) { return ticks * 1000 / info().tick_rate; };
  return state_.time + elapsed(state_.tick + 1) - elapsed(state_.tick);
}

std::string Table::at(Viewer viewer) const {
  const int overruled = viewer && !state_.chairs.empty() ? state_.chairs[*viewer].overruled : 0;
  return fmt::format("{:08x}.{}{}", state_.instance, state_.matches,
                     overruled > 0 ? fmt::format(".{}", overruled) : "");
}

Data Table::view(Viewer viewer) const { return match_ ? match_->view(viewer) : rules_->blank_view(); }

std::optional<Keepsake> Table::character(Seat seat) const {
  constexpr std::size_t max_bytes = 8 << 10;  // so that a player's list of them fits a frame
  if (state_.chairs.empty() || !state_.chairs[seat].character) return std::nullopt;
  Keepsake character{*state_.chairs[seat].character, match_->character(seat)};
  if (character.data.size() > max_bytes) throw std::length_error("a character is above 8 KiB");
  return character;
}

}  // namespace parlor::room
