// What each input does to a table, once it has been checked.
#include <algorithm>

#include "base/text.h"
#include "room/game_step.h"

namespace parlor::room {
namespace {

constexpr std::size_t match_id_bytes = 9;

void remember(std::vector<std::string>& players, const std::string& player) {
  constexpr std::size_t max_remembered = 64;
  if (players.size() == max_remembered) players.erase(players.begin());
  players.push_back(player);
}

}  // namespace

class Table::Changer {
 public:
  Changer(Table& table, MemberId sender, Millis idle_ms, Effects& effects)
      : table_(table),
        state_(table.state_),
        match_(table.match_),
        sender_(sender),
        idle_ms_(idle_ms),
        effects_(effects) {}

  void operator()(const Join& join) {
    if (const Member* earlier = state_.find_player(join.who.player)) return take_over(member(earlier->id), join);
    const Viewer seat = join.watch ? Viewer() : vacate_for_newcomer();
    admit({.id = sender_, .who = join.who, .policy = join.policy, .seat = seat});
    state_.matchmade = state_.matchmade || join.matchmade;
    if (seat && table_.info().drop_in && state_.phase == Phase::waiting) start(*seat);
    join.character ? bring_in(seat.value(), *join.character) : tell_game(seat, SeatChange::joined);
  }

  void operator()(const Gather& gather) {
    for (const auto& [id, who, policy] : gather.players) admit({id, who, policy, vacate_for_newcomer()});
    while (table_.free_seats() > 0) state_.chairs.at(vacate_for_newcomer()).bot = gather.bot_level;
    state_.matchmade = true;
    start(0, &gather);
  }

  void operator()(const Leave& leave) { dismiss(sender_, leave.reason); }

  void operator()(const SetOnline& link) { set_online(member(sender_), link.online); }

  void operator()(const SetReady& wish) {
    member(sender_).ready = wish.ready;
    member(sender_).may_lack_result = false;
    effects_.roster_changed = true;
    start_if_ready(senders_seat());
  }

  void operator()(const Act& act) {
    const Seat seat = senders_seat();
    if (table_.covers()) set_autoplay(seat, false);
    std::erase(state_.yet_to_move, seat);
    run_game(seat, [&](Step& step) { match_->apply(seat, act.command.node(), step); });
  }

  void operator()(const SetAutoplay& wish) { set_autoplay(senders_seat(), wish.on); }

  void operator()(const AddBot& bot) {
    member(sender_).may_lack_result = false;
    const Seat seat = vacate_for_newcomer();
    state_.chairs[seat].bot = bot.level;
    tell_game(seat, SeatChange::joined);
    start_if_ready(senders_seat());
  }

  void operator()(const Kick& kick) {
    if (const std::optional<Seat> seat = state_.seat_of_bot(kick.player)) return dismiss_bot(*seat);
    remember(state_.kicked, kick.player);
    dismiss(state_.find_player(kick.player)->id, "kicked");
  }

  void operator()(const Mute& mute) {
    if (!mute.player) return;
    std::erase(member(sender_).muted, *mute.player);
    if (mute.muted) remember(member(sender_).muted, *mute.player);
  }

  void operator()(const BotAct& act) {
    if (!state_.has_bot_in(act.seat)) ++state_.chairs[act.seat].overruled;
    state_.chairs[act.seat].begin_turn(state_.time);
    run_game(act.seat, [&](Step& step) { match_->apply(act.seat, act.command.node(), step); });
  }

  void operator()(const ClockOut& clock) {
    ++state_.chairs[clock.seat].overruled;
    state_.chairs[clock.seat].begin_turn(state_.time);
    if (table_.covers() && state_.person_in(clock.seat)) set_autoplay(clock.seat, true);
    run_game(clock.seat, [&](Step& step) {
      if (!match_->on_clock(clock.seat, step)) step.finish(lost_by(clock.seat, "time"));
    });
  }

  void operator()(const Ring&) {
    const TimerId id = state_.alarms.front().id;
    state_.alarms.erase(state_.alarms.begin());
    run_game(std::nullopt, [&](Step& step) { match_->on_timer(id, step); });
  }

  void operator()(const Tick& tick) {
    for (const std::vector<Steer>& changes : tick.steps) {
      if (!table_.ticking()) return;
      for (const auto& [seat, control, lag] : changes) steer(seat, {control, lag});
      state_.time = table_.next_tick_time();
      ++state_.tick;
      run_game(std::nullopt, [&](Step& step) { run_tick(step); });
    }
  }

  void operator()(const Resume&) {
    run_game(std::nullopt, [&](Step& step) { match_->on_resume(step); });
  }

  void operator()(const Close&) { state_.closed = true; }

 private:
  Member& member(MemberId id) { return *std::ranges::find(state_.members, id, &Member::id); }
  Seat senders_seat() { return *member(sender_).seat; }

  void steer(Seat seat, Steering steering) {
    Chair& chair = state_.chairs.at(seat);
    chair.steering = std::move(steering);
    const bool is_persons = !chair.bot && !chair.autoplay && !chair.dropped_at;
    if (is_persons && chair.steering.control != Data()) std::erase(state_.yet_to_move, seat);
  }

  /// The first free seat, with nothing left of whoever had it before.
  Seat vacate_for_newcomer() {
    effects_.roster_changed = true;
    if (state_.phase == Phase::over) {  // the newcomer must not inherit the last occupant's view
      state_.phase = Phase::waiting;
      state_.result.reset();
      state_.match_id.reset();
      state_.players.clear();
      state_.rated = false;
      state_.sheet = {};
      match_.reset();
      effects_.match_changed = true;
    }
    std::vector<bool> taken(state_.seats);
    for (const Member& member : state_.members) {
      if (member.seat) taken[*member.seat] = true;
    }
    Seat seat = 0;
    while (taken[seat] || state_.has_bot_in(seat)) ++seat;

    return seat;
  }

  void admit(Member newcomer) {
    effects_.arrivals.push_back(newcomer.id);
    effects_.roster_changed = true;
    state_.members.push_back(std::move(newcomer));
    state_.had_company = state_.had_company || state_.people_seated() > 1;
  }

  void bring_in(Seat seat, const Character& character) {
    state_.chairs.at(seat).character = character.id;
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

  /// The last watcher takes a leaving one's place in the list, so that the patch does not shift all who are behind it.
  void remove_member(MemberId id) {
    auto leaving = std::ranges::find(state_.members, id, &Member::id);
    if (!leaving->seat) {
      const auto last = std::ranges::find(state_.members.rbegin(), state_.members.rend(), Viewer(), &Member::seat);
      std::iter_swap(leaving, last);
      leaving = std::prev(last.base());
    }
    state_.members.erase(leaving);
  }

  void dismiss(MemberId id, const std::string& reason) {
    const Member leaver = member(id);
    const Viewer seat = leaver.seat;
    if (state_.policy.closes_with_owner && state_.owner() == &member(id)) state_.closed = true;
    if (seat) effects_.departed_character = table_.character(*seat);
    remove_member(id);
    effects_.roster_changed = true;
    if (seat && !state_.chairs.empty()) {
      Chair& chair = state_.chairs[*seat];
      chair = {.awaited_since = chair.awaited_since, .clock = chair.clock};
      if (chair.clock && chair.clock->awaits_return) chair.begin_turn(state_.time);
    }
    if (seat && state_.phase == Phase::playing)
      table_.info().drop_in ? tell_game(seat, SeatChange::left) : quit(*seat, reason);
    const bool lacks_result = effects_.match_ended || (leaver.may_lack_result && reason != Leave().reason);
    effects_.departure = {id, reason, seat, leaver.who, lacks_result};

    if (state_.people_seated() > 0) return;
    for (Seat other = 0; other < state_.seats; ++other) {
      if (state_.has_bot_in(other)) dismiss_bot(other);
    }
  }

  void dismiss_bot(Seat seat) {
    state_.chairs[seat].bot.reset();
    effects_.roster_changed = true;
    tell_game(seat, SeatChange::left);
  }

  void quit(Seat seat, const std::string& reason) {
    const bool is_covered = table_.covers() && state_.people_seated() > 0;
    if (!state_.policy.quitting_loses || (reason == Leave::by_restart && !is_covered)) {
      state_.rated = false;
      effects_.match_abandoned = true;
      return run_game(seat, [](Step& step) { step.finish({{}, "abandoned"}); });
    }
    if (could_be_stalled(seat)) state_.rated = false;
    if (is_stalled(seat)) state_.excused.push_back(seat);
    state_.quitters.push_back(seat);
    if (is_covered) {
      state_.chairs[seat].bot = max_bot_level;
      effects_.match_changed = true;  // its clock
      return;
    }
    run_game(seat, [&](Step& step) {
      match_->on_seat(seat, SeatChange::left, step);
      if (!state_.result) step.finish(lost_by(seat, "forfeit"));
    });
  }

  /// Whether others could have kept this seat waiting for ever, so that leaving was its only way out.
  bool could_be_stalled(Seat seat) const {
    if (state_.policy.turn_ms > 0 || table_.info().tick_rate > 0) return false;
    return table_.rules_->has_turns() ? !state_.chairs[seat].awaited_since : state_.alarms.empty();
  }

  /// Not at once, or whoever is losing could move and then leave. A game without turns has only been idle.
  bool is_stalled(Seat seat) const {
    constexpr Millis patience_ms = 30'000;
    const auto is_late = [&](const Chair& chair) {
      return chair.awaited_since && state_.time - chair.clock->turn_began >= patience_ms;
    };
    return could_be_stalled(seat) && (idle_ms_ >= patience_ms || std::ranges::any_of(state_.chairs, is_late));
  }

  Result lost_by(Seat loser, std::string reason) const {
    Result result{{}, std::move(reason)};
    for (Seat seat = 0; seat < state_.seats; ++seat) {
      if (seat != loser) result.winners.push_back(seat);
    }
    return result;
  }

  void set_online(Member& member, bool online) {
    member.online = online;
    effects_.roster_changed = true;
    if (!member.seat) return;
    if (!state_.chairs.empty()) {
      Chair& chair = state_.chairs[*member.seat];
      chair.dropped_at = online ? std::nullopt : std::optional(state_.time);
      if (online && chair.clock && chair.clock->awaits_return) {
        chair.begin_turn(state_.time);
        effects_.turn_began = true;
      }
    }
    tell_game(member.seat, online ? SeatChange::returned : SeatChange::dropped);
    start_if_ready(*member.seat);
  }

  void set_autoplay(Seat seat, bool on) {
    if (std::exchange(state_.chairs[seat].autoplay, on) == on) return;
    effects_.roster_changed = true;
    effects_.match_changed = true;  // its clock
  }

  void start_if_ready(Seat starter) {
    const int needed = state_.policy.start == Start::anyone ? 1 : state_.people_seated();
    const bool ready = std::ranges::count(state_.members, true, &Member::ready) >= needed;
    if (ready && state_.people_online() + state_.bots() == state_.seats) start(starter);
  }

  void start(Seat starter, const Gather* pairing = nullptr) {
    state_.first_seat = state_.policy.first_move == FirstMove::starter ? starter : state_.matches % state_.seats;
    ++state_.matches;
    state_.phase = Phase::playing;
    state_.result.reset();
    state_.quitters.clear();
    state_.excused.clear();
    state_.tick = 0;
    effects_.match_started = true;
    if (!table_.info().drop_in) {
      state_.match_id = random_text(state_.random, match_id_bytes);
      state_.rated = pairing && pairing->rated && state_.bots() == 0 && state_.seats > 1;
      state_.players.clear();
      for (Seat seat = 0; seat < state_.seats; ++seat) state_.players.push_back(bot_in(seat));
    }
    for (Member& member : state_.members) {
      member.ready = false;
      if (pairing) state_.yet_to_move.push_back(*member.seat);
      if (member.seat && state_.match_id) state_.players[*member.seat] = member.who;
    }
    for (Chair& chair : state_.chairs) chair.overruled = 0, chair.steering = {};
    run_game(std::nullopt, [&](Step& step) { match_ = table_.rules_->start(state_.options.node(), step); });
  }

  void run_tick(Step& step) {
    for (Seat seat = 0; seat < state_.seats && !state_.result; ++seat) {
      const Node control = state_.chairs[seat].steering.control.node();
      try {
        if (control.kind() != Kind::null) match_->steer(seat, control, step);
      } catch (const std::exception& error) {
        throw SteerFailed(seat, error);
      }
    }
    if (!state_.result) match_->tick(step);
  }

  void tell_game(Viewer seat, SeatChange change) {
    if (!seat || state_.phase != Phase::playing) return;
    run_game(std::nullopt, [&](Step& step) { match_->on_seat(*seat, change, step); });
  }

  void run_game(Viewer mover, const auto& call) {
    GameStep step(state_, effects_);
    call(step);
    effects_.match_changed = true;
    if (state_.result) end_match();
    if (table_.review_turns(mover)) effects_.turn_began = true;
  }

  /// A match that one of its people never played in says nothing of anyone's skill.
  void judge_moves() {
    if (state_.yet_to_move.empty()) return;
    state_.rated = false;
    const auto is_person = [](const Player& who) { return !is_bot(who); };
    const bool nobody_moved = std::ssize(state_.yet_to_move) == std::ranges::count_if(state_.players, is_person);
    state_.yet_to_move.clear();
    if (!nobody_moved) return;
    state_.result = {{}, "void"};
    effects_.match_abandoned = true;
  }

  void end_match() {
    if (table_.info().is_world()) throw std::logic_error("a world cannot finish");
    judge_moves();
    state_.last_match = encode(FinishedMatch{state_.match_id, *state_.result, state_.rated});
    for (Member& member : state_.members) member.may_lack_result = member.seat.has_value();
    state_.phase = Phase::over;
    state_.alarms.clear();
    state_.sheet.add(state_.result->scores);
    effects_.match_ended = true;
    if (!table_.covers()) return;
    effects_.roster_changed = true;
    for (const Seat seat : state_.quitters) state_.chairs[seat].bot.reset();
    for (Chair& chair : state_.chairs) chair.autoplay = false;
  }

  Table& table_;
  TableState& state_;
  std::unique_ptr<Match>& match_;
  MemberId sender_;
  Millis idle_ms_;  // since the last input
  Effects& effects_;
};

Effects Table::apply(const Input& input) {
  Effects effects;
  const Millis idle_ms = input.time - std::exchange(state_.time, input.time);
  std::visit(Changer(*this, input.member, idle_ms, effects), input.action);
  if (effects.match_ended) {
    for (const Seat seat : state_.quitters) {
      if (!effects.departure || effects.departure->vacated != seat)
        effects.earlier_quitters.push_back(state_.players[seat].player);
    }
  }
  const bool spent = state_.policy.single_match && (state_.phase == Phase::over || state_.people_seated() == 0);
  state_.closed = state_.closed || is_deserted() || spent;
  return effects;
}

}  // namespace parlor::room
