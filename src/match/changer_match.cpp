// How a match starts, runs and ends.
#include <set>

#include "base/text.h"
#include "match/changer.h"
#include "match/room_seating.h"

namespace parlor::match {
namespace {

/// The first move goes round the seats that play.
Seat first_mover(const std::vector<bool>& playing, int earlier_matches) {
  std::vector<Seat> seats;
  for (Seat seat = 0; seat < std::ssize(playing); ++seat) {
    if (playing[seat]) seats.push_back(seat);
  }
  return seats[earlier_matches % seats.size()];
}

}  // namespace

void Changer::operator()(const SetReady& wanted) {
  Member& sender = member(sender_);
  const Seat seat = senders_seat();
  sender.may_lack_result = false;
  effects_.roster_changed = true;
  if (data_.phase != Phase::playing) {
    sender.ready = wanted.ready;
    start_if_ready(seat);
  } else if (data_.frames) {
    if (wanted.ready) finish_loading(seat);
  } else if (wanted.ready) {  // A player who has sat out joins late.
    std::erase(data_.extras->sitting_out, seat);
    enter_running_match(seat, sender.who);
  }
}

void Changer::operator()(const StartMatch& /*start*/) {
  member(sender_).may_lack_result = false;
  start(senders_seat(), state_.ready_seats(senders_seat()));
}

void Changer::operator()(const Act& act) {
  const Seat seat = senders_seat();
  if (state_.bots_cover()) set_autoplay(seat, false);
  std::erase(data_.yet_to_move, seat);
  run_game(seat, [&](Step& step) { match_->apply(seat, act.command.node(), step); });
  // A character is stored with each of its commands, so that a purchase outlives even a room that is set aside.
  if (state_.info().is_world()) effects_.changed_data.insert(seat);
}

void Changer::operator()(const BotAct& act) {
  if (!data_.has_bot_in(act.seat)) ++data_.chairs[act.seat].overruled;
  data_.chairs[act.seat].begin_turn(data_.time);
  run_game(act.seat, [&](Step& step) { match_->apply(act.seat, act.command.node(), step); });
}

void Changer::operator()(const ClockOut& clock) {
  ++data_.chairs[clock.seat].overruled;
  data_.chairs[clock.seat].begin_turn(data_.time);
  if (state_.bots_cover() && data_.person_in(clock.seat)) set_autoplay(clock.seat, true);
  run_game(clock.seat, [&](Step& step) {
    if (!match_->on_clock(clock.seat, step)) step.finish(lost_by(clock.seat, "time"));
  });
}

void Changer::operator()(const FireTimer& /*timer*/) {
  const TimerId id = data_.alarms.front().id;
  data_.alarms.erase(data_.alarms.begin());
  run_game(std::nullopt, [&](Step& step) { match_->on_timer(id, step); });
}

void Changer::operator()(const Tick& tick) {
  for (const std::vector<ControlChange>& changes : tick.steps) {
    if (!state_.ticking()) return;
    for (const auto& [seat, control, lag] : changes) steer(seat, {control, lag});
    data_.time = state_.next_tick_time();
    ++data_.tick;
    run_game(std::nullopt, [&](Step& step) { run_tick(step); });
  }
}

void Changer::operator()(const Resume& /*resume*/) {
  effects_.match_resumed = true;
  run_game(std::nullopt, [&](Step& step) { match_->on_resume(step); });
}

/// While a seat is free, it is for the owner to decide whether to wait for more players.
void Changer::start_if_ready(Seat starter) {
  const int needed = data_.policy.start == Start::anyone ? 1 : data_.people_seated();
  if (std::ranges::count(data_.members, true, &Member::ready) < needed) return;
  if (data_.people_online() < data_.people_seated()) return;
  const std::vector<bool> taken = data_.taken_seats();
  const bool awaits_owner = data_.owner() && state_.free_seats() > 0 && !state_.info().drop_in;
  if (!awaits_owner && state_.are_enough(taken)) start(starter, taken);
}

void Changer::start(Seat starter, const std::vector<bool>& playing, const SeatGroup* pairing) {
  constexpr std::size_t match_id_bytes = 9;
  if (!state_.info().drop_in) data_.is_past_format_5 = true;
  if (data_.policy.first_move == FirstMove::starter) {
    data_.first_seat = starter;
  } else {
    data_.first_seat = data_.is_past_format_5 ? first_mover(playing, data_.matches) : data_.matches % data_.seats;
  }
  if (data_.frames) start_frames(pairing != nullptr);
  ++data_.matches;
  data_.phase = Phase::playing;
  data_.result.reset();
  data_.tick = 0;
  effects_.match_started = true;
  effects_.roster_changed = true;
  if (state_.info().has_matches() && data_.is_past_format_5) {
    data_.match_id = random_text(data_.random, match_id_bytes);
    data_.rated = pairing && pairing->rated && data_.bots() == 0 && data_.people_seated() > 1;
  }
  list_players(playing);
  if (data_.rated && state_.info().takes_late_joins()) {
    for (const Member& member : data_.members) data_.change_extra().lineup.push_back(member.who.player);
  }
  for (Member& member : data_.members) {
    member.ready = false;
    if (pairing) data_.yet_to_move.push_back(*member.seat);
  }
  for (SeatState& chair : data_.chairs) {
    chair.overruled = 0;
    chair.steering = {};
  }

  // The game is not asked whom it awaits before it has heard of its players.
  run_game(std::nullopt, [&](Step& step) {
    match_ = state_.rules_->start(data_.options.node(), step);
    if (state_.allows_empty_seats() && data_.is_past_format_5 && !state_.info().is_world() && !data_.frames)
      tell_of_players(playing, step);
  });
}

void Changer::list_players(const std::vector<bool>& playing) {
  data_.quitters.clear();
  data_.excused.clear();
  if (data_.extras) {
    data_.extras->sitting_out.clear();
    data_.extras->replaced.clear();
    data_.extras->lineup.clear();
  }
  data_.players.assign(data_.match_id ? data_.seats : 0, Player());
  for (Seat seat = 0; seat < std::ssize(data_.players); ++seat) {
    if (data_.has_bot_in(seat)) data_.players[seat] = bot_in(seat);
  }
  for (const Member& member : data_.members) {
    if (!member.seat) continue;
    if (!playing[*member.seat]) {
      data_.change_extra().sitting_out.push_back(*member.seat);
    } else if (data_.match_id) {
      data_.players[*member.seat] = member.who;
    }
  }
}

void Changer::tell_of_players(const std::vector<bool>& playing, Step& step) {
  for (Seat seat = 0; seat < data_.seats && !data_.result; ++seat) {
    if (!playing[seat]) continue;
    match_->on_seat(seat, SeatChange::joined, step);
    const Member* person = data_.person_in(seat);
    if (person && !person->online && !data_.result) match_->on_seat(seat, SeatChange::dropped, step);
  }
}

void Changer::set_autoplay(Seat seat, bool on) {
  if (std::exchange(data_.chairs[seat].autoplay, on) == on) return;
  effects_.roster_changed = true;
  effects_.match_changed = true;  // The seat's clock has changed.
}

void Changer::steer(Seat seat, SeatControl steering) {
  SeatState& chair = data_.chairs.at(seat);
  chair.steering = std::move(steering);
  const bool is_persons = !chair.bot && !chair.autoplay && !chair.dropped_at;
  if (is_persons && chair.steering.control != Data()) std::erase(data_.yet_to_move, seat);
}

void Changer::run_tick(Step& step) {
  for (Seat seat = 0; seat < data_.seats && !data_.result; ++seat) {
    const Node control = data_.chairs[seat].steering.control.node();
    try {
      if (control.kind() != Kind::null && !data_.sits_out(seat)) match_->steer(seat, control, step);
    } catch (const std::exception& error) {
      throw SteerFailed(seat, error);
    }
  }
  if (!data_.result) match_->tick(step);
}

/// The loser's team loses too.
Result Changer::lost_by(Seat loser, std::string reason) const {
  Result result{{}, std::move(reason)};
  for (Seat seat = 0; seat < data_.seats; ++seat) {
    const bool is_empty = data_.match_id && state_.allows_empty_seats() && !seated_player(state_, seat);
    if (state_.side_of(seat) != state_.side_of(loser) && !is_empty) result.winners.push_back(seat);
  }
  return result;
}

void Changer::tell_game(Viewer seat, SeatChange change, const Leaver* leaver) {
  if (!seat || data_.phase != Phase::playing || data_.sits_out(*seat) || data_.frames) return;
  run_game(std::nullopt, [&](Step& step) { match_->on_seat(*seat, change, step); }, leaver);
}

void Changer::abandon_match() {
  data_.rated = false;
  effects_.match_abandoned = true;
  run_game(std::nullopt, [](Step& step) { step.finish({{}, "abandoned"}); });
}

int Changer::sides_that_moved() const {
  std::set<int> sides;
  for (Seat seat = 0; seat < std::ssize(data_.players); ++seat) {
    if (is_person(data_.players[seat]) && std::ranges::count(data_.yet_to_move, seat) == 0)
      sides.insert(state_.side_of(seat));
  }
  return static_cast<int>(sides.size());
}

/// A match in which one of the people never moved says nothing about anyone's skill. Where a match can go on without a
/// player, two sides are enough, or else one idle player could spare a whole team its loss.
void Changer::unrate_if_unplayed() {
  if (data_.yet_to_move.empty()) return;
  if (!state_.allows_empty_seats() || sides_that_moved() < 2) data_.rated = false;
  const bool nobody_moved = std::ssize(data_.yet_to_move) == std::ranges::count_if(data_.players, is_person);
  data_.yet_to_move.clear();
  if (!nobody_moved) return;
  data_.result.emplace({{}, "void"});
  effects_.match_abandoned = true;
}

void Changer::end_match() {
  if (!state_.info().has_matches()) throw std::logic_error("a world or an endless game cannot finish");
  unrate_if_unplayed();
  data_.last_match = encode(FinishedMatch{data_.match_id, *data_.result, data_.rated});
  for (Member& member : data_.members) member.may_lack_result = member.seat && !data_.sits_out(*member.seat);
  data_.phase = Phase::over;
  data_.alarms.clear();
  if (data_.frames) data_.frames->report_limit.reset();
  data_.sheet.add(data_.result->scores);
  effects_.match_ended = true;
  if (!state_.bots_cover()) return;
  effects_.roster_changed = true;
  for (const Seat seat : data_.quitters) {
    if (data_.has_bot_in(seat)) remove_bot(seat, Leave().reason);
  }
  for (SeatState& chair : data_.chairs) chair.autoplay = false;
}

Effects RoomState::apply(const Input& input) {
  Effects effects;
  const Millis idle_ms = input.time - std::exchange(data_.time, input.time);
  std::visit(Changer(*this, input.member, idle_ms, effects), input.action);
  // Leaving a drop-in match is no reason to be told of its end, unless that changes a rating.
  if (effects.match_ended && (!info().drop_in || data_.rated)) {
    for (const Seat seat : data_.quitters) {
      const bool leaves_now = effects.departure && effects.departure->vacated == seat;
      if (!leaves_now && is_person(data_.players[seat])) effects.earlier_quitters.push_back(data_.players[seat].player);
    }
  }
  const auto* leave = std::get_if<Leave>(&input.action);
  const bool is_given_up = is_deserted() && !(leave && leave->keeps_room);
  const bool is_used_up = data_.policy.single_match && (data_.phase == Phase::over || data_.people_seated() == 0);
  data_.closed = data_.closed || is_given_up || is_used_up;
  return effects;
}

}  // namespace parlor::match
