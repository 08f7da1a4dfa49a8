#include "match/room_state.h"

#include <fmt/compile.h>

#include "match/format_5.h"
#include "match/room_seating.h"
#include "match/validation.h"

namespace parlor::match {
namespace {

/// A saved state may be older than some fields.
SavedState read_saved(Node saved) {
  auto state = decode<SavedState>(saved, Missing::keep_default);
  if (const std::optional<Node> room = saved.find("table")) format_5::read_characters(*room, state.table);
  return state;
}

}  // namespace

RoomState::RoomState(const RoomSpec& spec, std::string room, Random random) : rules_(spec.rules) {
  data_.room = std::move(room);
  data_.instance = static_cast<std::uint32_t>(random.next());
  data_.options = spec.options;
  data_.policy = spec.policy;
  data_.seats = spec.seats.max;
  data_.min_seats = spec.seats.min;
  data_.random = random;
  data_.marks_guests = true;
  data_.is_past_format_5 = true;
  data_.is_finite = true;
  if (spec.frames) data_.frames.emplace({*spec.frames}).draw_seed(data_.random);
  if (spec.properties) data_.change_extra().properties = *spec.properties;
  if (spec.password) data_.change_extra().password = salted(data_, *spec.password);
  review_turns(std::nullopt);
}

RoomState::RoomState(std::shared_ptr<const Rules> rules, Node saved) : RoomState(std::move(rules), read_saved(saved)) {}

RoomState::RoomState(std::shared_ptr<const Rules> rules, SavedState saved) : rules_(std::move(rules)) {
  validate(saved.table, info());
  data_ = std::move(saved.table);
  if (data_.phase != Phase::waiting)
    match_ = rules_->restore(saved.match.node(), data_.is_finite ? Reals::finite : Reals::any);
  review_turns(std::nullopt);  // It may also have been saved before the game had turns.
}

SavedState RoomState::copy() const { return {rules_->hash(), data_, save_match()}; }

Data RoomState::save() const { return encode(copy()); }

std::string RoomState::rules_hash_of(Node saved) {
  const std::optional<Node> hash = saved.find("edition");
  return hash ? std::string(hash->text()) : "";
}

RoomState RoomState::upgraded(const std::shared_ptr<const Rules>& rules, Node saved, int rules_version) {
  SavedState state = read_saved(saved);
  if (state.table.phase != Phase::waiting) state.match = rules->upgrade(state.match.node(), rules_version);
  state.table.options = rules->complete_options(state.table.options.node());
  for (SeatState& chair : state.table.chairs) chair.steering = {};
  return {rules, std::move(state)};
}

RoomState RoomState::with_rules(const std::shared_ptr<const Rules>& rules) const {
  const Info& other = rules->info();
  if (other.tick_rate != info().tick_rate || other.drop_in != info().drop_in || other.late_join != info().late_join ||
      other.teams != info().teams || other.endless != info().endless || other.is_world() != info().is_world() ||
      rules->has_turns() != rules_->has_turns() || (rules_->has_bot() && !rules->has_bot()) ||
      rules->seats(rules->complete_options(data_.options.node()).node()) != SeatRange{data_.min_seats, data_.seats}) {
    throw std::runtime_error("its seats, teams, turns, tick rate or ways of joining differ, or its bot is gone");
  }
  if (data_.frames && RoomSpec(rules, data_.options.node()).frames != data_.frames->settings)
    throw std::runtime_error("its frame settings differ");
  SavedState saved{rules->hash(), data_, match_ ? rules->upgrade(match_->save().node(), info().rules_version) : Data()};
  for (SeatState& chair : saved.table.chairs) chair.steering = {};
  return {rules, std::move(saved)};
}

void RoomState::mark_guests(const std::function<void(Player&)>& mark) {
  if (std::exchange(data_.marks_guests, true)) return;
  for (Member& member : data_.members) mark(member.who);
  for (Player& player : data_.players) mark(player);
}

bool RoomState::review_turns(Viewer mover) {
  if (rules_->has_turns() || info().tick_rate > 0 || !data_.chairs.empty()) data_.chairs.resize(data_.seats);
  if (!rules_->has_turns()) return false;
  const RoomSeating seating(*this);
  bool turn_began = false;
  for (Seat seat = 0; seat < std::ssize(data_.chairs); ++seat) {
    SeatState& chair = data_.chairs[seat];
    if (data_.phase != Phase::playing || !match_->awaits(seat, seating)) {
      chair.awaited_since.reset();
      chair.clock.reset();
    } else if (!chair.awaited_since) {
      chair.begin_turn(data_.time);
      turn_began = true;
    } else {
      if (!chair.clock) chair.clock = {*chair.awaited_since};  // Format 5 stored no clock.
      if (seat == mover) chair.awaited_since = data_.time;
    }
  }
  // In a game where all seats move at once, the last seat to move in one round is awaited in the next without a break.
  if (turn_began && mover && data_.chairs[*mover].awaited_since) data_.chairs[*mover].begin_turn(data_.time);
  return turn_began;
}

bool RoomState::awaits_company() const {
  const bool is_new = data_.phase == Phase::waiting || (info().drop_in && !data_.had_company);
  return is_new && data_.policy.has_owner && !data_.matchmade && data_.people_seated() == 1 && free_seats() > 0;
}

int RoomState::players_needed() const {
  if (info().drop_in && data_.is_past_format_5) return 1;
  return data_.min_seats > 0 ? data_.min_seats : data_.seats;
}

int RoomState::free_seats() const {
  if (data_.closed || (data_.phase == Phase::playing && !info().takes_late_joins())) return 0;
  return data_.seats - data_.people_seated() - data_.bots();
}

std::optional<Seat> RoomState::best_free_seat(const std::vector<bool>& taken) const {
  const int sides = std::max(teams(), 1);
  std::vector<int> sizes(sides);
  for (Seat seat = 0; seat < data_.seats; ++seat) sizes[seat % sides] += taken[seat] ? 1 : 0;
  std::optional<Seat> best;
  for (Seat seat = 0; seat < data_.seats; ++seat) {
    if (!taken[seat] && (!best || sizes[seat % sides] < sizes[*best % sides])) best = seat;
  }
  return best;
}

bool RoomState::are_enough(const std::vector<bool>& seats) const {
  const auto count = std::ranges::count(seats, true);
  if (count < players_needed()) return false;
  if (info().drop_in) return true;

  std::vector<bool> has_player(teams());
  for (Seat seat = 0; seat < data_.seats && teams() > 0; ++seat) {
    if (seats[seat]) has_player[seat % teams()] = true;
  }
  return std::ranges::count(has_player, true) >= std::min<std::int64_t>(count, teams());
}

std::vector<bool> RoomState::ready_seats(Viewer also) const {
  std::vector<bool> ready = data_.taken_seats();
  for (const Member& member : data_.members) {
    if (member.seat) ready[*member.seat] = member.online && (member.ready || member.seat == also);
  }
  return ready;
}

Millis RoomState::next_tick_time() const {
  const auto elapsed = [&](std::int64_t ticks) { return ticks * 1000 / tick_rate(); };
  return data_.time + elapsed(data_.tick + 1) - elapsed(data_.tick);
}

std::string RoomState::at(Viewer viewer) const {
  const int overruled = viewer && !data_.chairs.empty() ? data_.chairs[*viewer].overruled : 0;
  std::string at = fmt::format(FMT_COMPILE("{:08x}.{}"), data_.instance, data_.matches);
  if (overruled > 0) at += "." + std::to_string(overruled);
  return at;
}

std::int64_t RoomState::tick_shown_to(Viewer viewer) const {
  return data_.frames && in_tick_time() ? data_.frames->last_frame_for(viewer, data_.tick) : data_.tick;
}

Data RoomState::frame_view() const {
  const FrameSync& frames = *data_.frames;
  return encode(FrameView{frames.seed, frames.settings.checksum_interval, rules_->is_judge(), frames.loading});
}

Data RoomState::view(Viewer viewer) const {
  if (data_.frames) return frame_view();
  return match_ ? view_of(*match_, viewer) : rules_->blank_view();
}

void RoomState::views(std::vector<Viewer> viewers, const ViewSink& sink) const {
  for (Viewer& viewer : viewers) {
    if (viewer && data_.sits_out(*viewer)) viewer.reset();
  }
  if (match_ && !data_.frames) return match_->views(viewers, RoomSeating(*this), sink);
  const Data common = view(std::nullopt);
  for (std::size_t index = 0; index < viewers.size(); ++index) sink(common.node(), index > 0);
}

Data RoomState::view_of(const Match& match, Viewer viewer) const {
  if (data_.frames) return frame_view();
  return match.view(viewer && data_.sits_out(*viewer) ? Viewer() : viewer, RoomSeating(*this));
}

Data RoomState::data_of_stay(Seat seat) const {
  constexpr std::size_t max_character_bytes = 8 << 10;  // This makes a player's list of characters fit a frame.
  if (!info().is_world()) return data_.chairs[seat].data;
  Data character = match_->character(seat);
  if (character.size() > max_character_bytes) throw std::length_error("a character is above 8 KiB");
  return character;
}

}  // namespace parlor::match
