// What each input does to the room state, once it has been checked.
#include <algorithm>

#include "base/text.h"
#include "match/game_step.h"

namespace parlor::match {
namespace {

constexpr std::size_t match_id_bytes = 9;

void remember(std::vector<std::string>& players, const std::string& player) {
  constexpr std::size_t max_remembered = 64;
  if (players.size() == max_remembered) players.erase(players.begin());
  players.push_back(player);
}

}  // namespace

class RoomState::Changer {
 public:
  Changer(RoomState& state, MemberId sender, Millis idle_ms, Effects& effects)
      : state_(state),
        data_(state.data_),
        match_(state.match_),
        sender_(sender),
        idle_ms_(idle_ms),
        effects_(effects) {}

  void operator()(const Join& join) {
    if (const Member* earlier = data_.find_player(join.who.player)) return take_over(member(earlier->id), join);
    const Viewer seat = join.watch ? Viewer() : prepare_free_seat();
    admit({.id = sender_, .who = join.who, .policy = join.policy, .seat = seat});
    data_.matchmade = data_.matchmade || join.matchmade;
    if (seat && state_.info().drop_in && data_.phase == Phase::waiting) start(*seat);
    if (join.character) {
      enter_character(seat.value(), *join.character);
    } else {
      tell_game(seat, SeatChange::joined);
    }
  }

  void operator()(const SeatGroup& group) {
    for (const auto& [id, who, policy] : group.players) admit({id, who, policy, prepare_free_seat()});
    while (state_.free_seats() > 0) data_.chairs.at(prepare_free_seat()).bot = group.bot_level;
    data_.matchmade = true;
    start(0, &group);
  }

  void operator()(const Leave& leave) { remove_from_room(sender_, leave.reason); }

  void operator()(const SetOnline& link) { set_online(member(sender_), link.online); }

  void operator()(const SetReady& wanted) {
    member(sender_).ready = wanted.ready;
    member(sender_).may_lack_result = false;
    effects_.roster_changed = true;
    start_if_ready(senders_seat());
  }

  void operator()(const Act& act) {
    const Seat seat = senders_seat();
    if (state_.bots_cover()) set_autoplay(seat, false);
    std::erase(data_.yet_to_move, seat);
    run_game(seat, [&](Step& step) { match_->apply(seat, act.command.node(), step); });
  }

  void operator()(const SetAutoplay& wanted) { set_autoplay(senders_seat(), wanted.on); }

  void operator()(const AddBot& bot) {
    member(sender_).may_lack_result = false;
    const Seat seat = prepare_free_seat();
    data_.chairs[seat].bot = bot.level;
    tell_game(seat, SeatChange::joined);
    start_if_ready(senders_seat());
  }

  void operator()(const Kick& kick) {
    if (const std::optional<Seat> seat = data_.seat_of_bot(kick.player)) return remove_bot(*seat);
    remember(data_.kicked, kick.player);
    remove_from_room(data_.find_player(kick.player)->id, "kicked");
  }

  void operator()(const Mute& mute) {
    if (!mute.player) return;
    std::erase(member(sender_).muted, *mute.player);
    if (mute.muted) remember(member(sender_).muted, *mute.player);
  }

  void operator()(const BotAct& act) {
    if (!data_.has_bot_in(act.seat)) ++data_.chairs[act.seat].overruled;
    data_.chairs[act.seat].begin_turn(data_.time);
    run_game(act.seat, [&](Step& step) { match_->apply(act.seat, act.command.node(), step); });
  }

  void operator()(const ClockOut& clock) {
    ++data_.chairs[clock.seat].overruled;
    data_.chairs[clock.seat].begin_turn(data_.time);
    if (state_.bots_cover() && data_.person_in(clock.seat)) set_autoplay(clock.seat, true);
    run_game(clock.seat, [&](Step& step) {
      if (!match_->on_clock(clock.seat, step)) step.finish(lost_by(clock.seat, "time"));
    });
  }

  void operator()(const FireTimer&) {
    const TimerId id = data_.alarms.front().id;
    data_.alarms.erase(data_.alarms.begin());
    run_game(std::nullopt, [&](Step& step) { match_->on_timer(id, step); });
  }

  void operator()(const Tick& tick) {
    for (const std::vector<ControlChange>& changes : tick.steps) {
      if (!state_.ticking()) return;
      for (const auto& [seat, control, lag] : changes) steer(seat, {control, lag});
      data_.time = state_.next_tick_time();
      ++data_.tick;
      run_game(std::nullopt, [&](Step& step) { run_tick(step); });
    }
  }

  void operator()(const Resume&) {
    effects_.match_resumed = true;
    run_game(std::nullopt, [&](Step& step) { match_->on_resume(step); });
  }

  void operator()(const Close&) { data_.closed = true; }

 private:
  Member& member(MemberId id) { return *std::ranges::find(data_.members, id, &Member::id); }
  Seat senders_seat() { return *member(sender_).seat; }

  void steer(Seat seat, SeatControl steering) {
    SeatState& chair = data_.chairs.at(seat);
    chair.steering = std::move(steering);
    const bool is_persons = !chair.bot && !chair.autoplay && !chair.dropped_at;
    if (is_persons && chair.steering.control != Data()) std::erase(data_.yet_to_move, seat);
  }

  /// Returns the first free seat, and clears whatever is left of its last player.
  Seat prepare_free_seat() {
    effects_.roster_changed = true;
    if (data_.phase == Phase::over) {  // The newcomer must not inherit the last player's view.
      data_.phase = Phase::waiting;
      data_.result.reset();
      data_.match_id.reset();
      data_.players.clear();
      data_.rated = false;
      data_.sheet = {};
      match_.reset();
      effects_.match_changed = true;
    }
    std::vector<bool> taken(data_.seats);
    for (const Member& member : data_.members) {
      if (member.seat) taken[*member.seat] = true;
    }
    Seat seat = 0;
    while (taken[seat] || data_.has_bot_in(seat)) ++seat;

    return seat;
  }

  void admit(Member newcomer) {
    effects_.arrivals.push_back(newcomer.id);
    effects_.roster_changed = true;
    data_.members.push_back(std::move(newcomer));
    data_.had_company = data_.had_company || data_.people_seated() > 1;
  }

  void enter_character(Seat seat, const Character& character) {
    data_.chairs.at(seat).character = character.id;
    effects_.character_entered = true;
    run_game(std::nullopt, [&](Step& step) { match_->enter(seat, character.name, character.data.node(), step); });
  }

  void take_over(Member& place, const Join& join) {
    effects_.departure = {std::exchange(place.id, sender_), "replaced"};
    effects_.arrivals.push_back(sender_);
    effects_.roster_changed = true;
    place.who = join.who;
    place.policy = join.policy;
    if (!place.online) set_online(place, true);
  }

  /// The last watcher takes the place of a watcher who leaves, so that the patch does not shift everyone behind that
  /// place.
  void erase_member(MemberId id) {
    auto leaving = std::ranges::find(data_.members, id, &Member::id);
    if (!leaving->seat) {
      const auto last = std::ranges::find(data_.members.rbegin(), data_.members.rend(), Viewer(), &Member::seat);
      std::iter_swap(leaving, last);
      leaving = std::prev(last.base());
    }
    data_.members.erase(leaving);
  }

  void remove_from_room(MemberId id, const std::string& reason) {
    const Member leaver = member(id);
    const Viewer seat = leaver.seat;
    if (data_.policy.closes_with_owner && data_.owner() == &member(id)) data_.closed = true;
    if (seat) effects_.departed_character = state_.character(*seat);
    erase_member(id);
    effects_.roster_changed = true;
    if (seat && !data_.chairs.empty()) {
      SeatState& chair = data_.chairs[*seat];
      chair = {.awaited_since = chair.awaited_since, .clock = chair.clock};
      if (chair.clock && chair.clock->awaits_return) chair.begin_turn(data_.time);
    }
    if (seat && data_.phase == Phase::playing) {
      if (state_.info().drop_in) {
        tell_game(seat, SeatChange::left);
      } else {
        quit(*seat, reason);
      }
    }
    const bool lacks_result = effects_.match_ended || (leaver.may_lack_result && reason != Leave().reason);
    effects_.departure = {id, reason, seat, leaver.who, lacks_result};

    if (data_.people_seated() > 0) return;
    for (Seat other = 0; other < data_.seats; ++other) {
      if (data_.has_bot_in(other)) remove_bot(other);
    }
  }

  void remove_bot(Seat seat) {
    data_.chairs[seat].bot.reset();
    effects_.roster_changed = true;
    tell_game(seat, SeatChange::left);
  }

  void quit(Seat seat, const std::string& reason) {
    const bool is_covered = state_.bots_cover() && data_.people_seated() > 0;
    if (!data_.policy.quitting_loses || (reason == Leave::by_restart && !is_covered)) {
      data_.rated = false;
      effects_.match_abandoned = true;
      return run_game(seat, [](Step& step) { step.finish({{}, "abandoned"}); });
    }
    if (could_be_stalled(seat)) data_.rated = false;
    if (is_stalled(seat)) data_.excused.push_back(seat);
    data_.quitters.push_back(seat);
    if (is_covered) {
      data_.chairs[seat].bot = max_bot_level;
      effects_.match_changed = true;  // The seat's clock has changed.
      return;
    }
    run_game(seat, [&](Step& step) {
      match_->on_seat(seat, SeatChange::left, step);
      if (!data_.result) step.finish(lost_by(seat, "forfeit"));
    });
  }

  /// Returns whether others could have kept this seat waiting for ever, so that leaving was its only way out.
  bool could_be_stalled(Seat seat) const {
    if (data_.policy.turn_ms > 0 || state_.info().tick_rate > 0) return false;
    return state_.rules_->has_turns() ? !data_.chairs[seat].awaited_since : data_.alarms.empty();
  }

  /// A seat counts as stalled only after a wait, because otherwise a losing player could move and then leave. In a game
  /// without turns, the wait is the time without any input.
  bool is_stalled(Seat seat) const {
    constexpr Millis stalled_after_ms = 30'000;
    const auto is_late = [&](const SeatState& chair) {
      return chair.awaited_since && data_.time - chair.clock->turn_began >= stalled_after_ms;
    };
    return could_be_stalled(seat) && (idle_ms_ >= stalled_after_ms || std::ranges::any_of(data_.chairs, is_late));
  }

  Result lost_by(Seat loser, std::string reason) const {
    Result result{{}, std::move(reason)};
    for (Seat seat = 0; seat < data_.seats; ++seat) {
      if (seat != loser) result.winners.push_back(seat);
    }
    return result;
  }

  void set_online(Member& member, bool online) {
    member.online = online;
    effects_.roster_changed = true;
    if (!member.seat) return;
    if (!data_.chairs.empty()) {
      SeatState& chair = data_.chairs[*member.seat];
      chair.dropped_at = online ? std::nullopt : std::optional(data_.time);
      if (online && chair.clock && chair.clock->awaits_return) {
        chair.begin_turn(data_.time);
        effects_.turn_began = true;
      }
    }
    tell_game(member.seat, online ? SeatChange::returned : SeatChange::dropped);
    start_if_ready(*member.seat);
  }

  void set_autoplay(Seat seat, bool on) {
    if (std::exchange(data_.chairs[seat].autoplay, on) == on) return;
    effects_.roster_changed = true;
    effects_.match_changed = true;  // The seat's clock has changed.
  }

  void start_if_ready(Seat starter) {
    const int needed = data_.policy.start == Start::anyone ? 1 : data_.people_seated();
    const bool ready = std::ranges::count(data_.members, true, &Member::ready) >= needed;
    if (ready && data_.people_online() + data_.bots() == data_.seats) start(starter);
  }

  void start(Seat starter, const SeatGroup* pairing = nullptr) {
    data_.first_seat = data_.policy.first_move == FirstMove::starter ? starter : data_.matches % data_.seats;
    ++data_.matches;
    data_.phase = Phase::playing;
    data_.result.reset();
    data_.quitters.clear();
    data_.excused.clear();
    data_.tick = 0;
    effects_.match_started = true;
    if (!state_.info().drop_in) {
      data_.match_id = random_text(data_.random, match_id_bytes);
      data_.rated = pairing && pairing->rated && data_.bots() == 0 && data_.seats > 1;
      data_.players.clear();
      for (Seat seat = 0; seat < data_.seats; ++seat) data_.players.push_back(bot_in(seat));
    }
    for (Member& member : data_.members) {
      member.ready = false;
      if (pairing) data_.yet_to_move.push_back(*member.seat);
      if (member.seat && data_.match_id) data_.players[*member.seat] = member.who;
    }
    for (SeatState& chair : data_.chairs) {
      chair.overruled = 0;
      chair.steering = {};
    }
    run_game(std::nullopt, [&](Step& step) { match_ = state_.rules_->start(data_.options.node(), step); });
  }

  void run_tick(Step& step) {
    for (Seat seat = 0; seat < data_.seats && !data_.result; ++seat) {
      const Node control = data_.chairs[seat].steering.control.node();
      try {
        if (control.kind() != Kind::null) match_->steer(seat, control, step);
      } catch (const std::exception& error) {
        throw SteerFailed(seat, error);
      }
    }
    if (!data_.result) match_->tick(step);
  }

  void tell_game(Viewer seat, SeatChange change) {
    if (!seat || data_.phase != Phase::playing) return;
    run_game(std::nullopt, [&](Step& step) { match_->on_seat(*seat, change, step); });
  }

  void run_game(Viewer mover, const auto& call) {
    GameStep step(data_, effects_);
    call(step);
    effects_.match_changed = true;
    if (data_.result) end_match();
    if (state_.review_turns(mover)) effects_.turn_began = true;
  }

  /// A match in which one of the people never moved says nothing about anyone's skill.
  void unrate_if_unplayed() {
    if (data_.yet_to_move.empty()) return;
    data_.rated = false;
    const auto is_person = [](const Player& who) { return !is_bot(who); };
    const bool nobody_moved = std::ssize(data_.yet_to_move) == std::ranges::count_if(data_.players, is_person);
    data_.yet_to_move.clear();
    if (!nobody_moved) return;
    data_.result = {{}, "void"};
    effects_.match_abandoned = true;
  }

  void end_match() {
    if (state_.info().is_world()) throw std::logic_error("a world cannot finish");
    unrate_if_unplayed();
    data_.last_match = encode(FinishedMatch{data_.match_id, *data_.result, data_.rated});
    for (Member& member : data_.members) member.may_lack_result = member.seat.has_value();
    data_.phase = Phase::over;
    data_.alarms.clear();
    data_.sheet.add(data_.result->scores);
    effects_.match_ended = true;
    if (!state_.bots_cover()) return;
    effects_.roster_changed = true;
    for (const Seat seat : data_.quitters) data_.chairs[seat].bot.reset();
    for (SeatState& chair : data_.chairs) chair.autoplay = false;
  }

  RoomState& state_;
  RoomData& data_;
  std::unique_ptr<Match>& match_;
  MemberId sender_;
  Millis idle_ms_;  // This is the time since the last input.
  Effects& effects_;
};

Effects RoomState::apply(const Input& input) {
  Effects effects;
  const Millis idle_ms = input.time - std::exchange(data_.time, input.time);
  std::visit(Changer(*this, input.member, idle_ms, effects), input.action);
  if (effects.match_ended) {
    for (const Seat seat : data_.quitters) {
      if (!effects.departure || effects.departure->vacated != seat)
        effects.earlier_quitters.push_back(data_.players[seat].player);
    }
  }
  const bool is_used_up = data_.policy.single_match && (data_.phase == Phase::over || data_.people_seated() == 0);
  data_.closed = data_.closed || is_deserted() || is_used_up;
  return effects;
}

}  // namespace parlor::match
