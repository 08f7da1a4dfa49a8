#include "match/game_step.h"

#include <map>

#include "match/properties.h"
#include "match/room_seating.h"

namespace parlor::match {
namespace {

/// If several sides have a place, and all share it, the match is a draw.
std::vector<Seat> best_placed(const std::vector<int>& ranks, const RoomState& state) {
  std::map<int, std::vector<Seat>> by_rank;
  for (Seat seat = 0; seat < std::ssize(ranks); ++seat) {
    if (ranks[seat] > 0) by_rank[ranks[seat]].push_back(seat);
  }
  if (by_rank.empty()) return {};
  const std::vector<Seat>& best = by_rank.begin()->second;
  const auto is_of_other_side = [&](Seat seat) { return state.side_of(seat) != state.side_of(best.front()); };
  const bool is_draw = by_rank.size() == 1 && std::ranges::any_of(best, is_of_other_side);
  return is_draw ? std::vector<Seat>() : best;
}

}  // namespace

std::optional<SeatedPlayer> GameStep::player(Seat seat) const {
  if (!leaver_ || leaver_->seat != seat) return seated_player(state_, seat);
  const auto& [id, name, guest] = leaver_->who;
  return SeatedPlayer{id, name, guest, is_bot(id) || data_.has_bot_in(seat),
                      data_.chairs.empty() ? Data() : data_.chairs[seat].data};
}

bool GameStep::is_guest(Seat seat) const {
  const Member* person = data_.person_in(seat);
  return person && person->who.guest;
}

void GameStep::set_timer(TimerId id, Millis delay) {
  constexpr std::size_t max_timers = 256;
  cancel_timer(id);
  if (data_.alarms.size() == max_timers) throw std::length_error("a match can have at most 256 timers");
  constexpr Millis least_delay = 1;                  // A timer that renews itself must let time pass.
  constexpr Millis longest_delay = Millis{1} << 61;  // This is as good as never, and no sum with it overflows.
  const GameTimer timer{data_.time + std::clamp(delay, least_delay, longest_delay), id};
  data_.alarms.insert(std::ranges::upper_bound(data_.alarms, timer), timer);
}

void GameStep::cancel_timer(TimerId id) {
  std::erase_if(data_.alarms, [id](const GameTimer& timer) { return timer.id == id; });
}

void GameStep::restart_clock(Seat seat) {
  if (seat < 0 || seat >= seats()) throw std::out_of_range("there is no such seat");
  if (data_.chairs.empty() || !data_.chairs[seat].awaited_since) return;
  data_.chairs[seat].begin_turn(data_.time);
  effects_.turn_began = true;
}

void GameStep::set_encoded_data(Seat seat, Data data) {
  if (state_.info().is_world()) throw std::logic_error("in a world, a seat's data is its character");
  if (!player(seat)) throw std::logic_error("an empty seat cannot have data");
  if (data.size() > max_seat_data_bytes) throw std::length_error("a seat's data is at most 16 KiB");
  data_.chairs.resize(data_.seats);
  SeatState& chair = data_.chairs[seat];
  if (chair.data == data) return;
  chair.data = std::move(data);
  if (chair.stay != 0) effects_.changed_data.insert(seat);
}

void GameStep::set_encoded_property(std::string_view name, Data value) {
  Data& properties = data_.change_extra().properties;
  properties = with_property(properties.node(), name, value.node());
}

void GameStep::finish(Result result) {
  if (state_.allows_empty_seats() && !result.scores.empty() && std::ssize(result.scores) < seats())
    result.scores.resize(seats());
  if (!result.scores.empty() && std::ssize(result.scores) != seats()) throw std::length_error("scores go by seat");
  if (result.ranks) {
    const auto is_place = [](int rank) { return rank >= 0 && rank <= max_seats; };
    if (std::ssize(*result.ranks) > seats() || !std::ranges::all_of(*result.ranks, is_place))
      throw std::length_error("ranks go by seat, and each is 1 to 256, or 0 for no place");
    if (result.winners.empty()) result.winners = best_placed(*result.ranks, state_);
  }
  data_.result.emplace(std::move(result));
}

}  // namespace parlor::match
