// How players take seats and give them up.
#include "match/changer.h"

namespace parlor::match {
namespace {

void remember(std::vector<std::string>& players, const std::string& player) {
  constexpr std::size_t max_remembered = 64;
  if (players.size() == max_remembered) players.erase(players.begin());
  players.push_back(player);
}

}  // namespace

void Changer::operator()(const Join& join) {
  if (const Member* earlier = data_.find_player(join.who.player)) return take_over(member(earlier->id), join);
  const Viewer seat = join.watch ? Viewer() : prepare_seat(join.seat, join.stay);
  admit({.id = sender_, .who = join.who, .policy = join.policy, .seat = seat});
  data_.matchmade = data_.matchmade || join.matchmade;
  if (!seat) return;

  const bool starts = state_.info().drop_in && data_.phase == Phase::waiting;
  if (starts) start(*seat, data_.taken_seats());
  if (state_.info().is_world()) {
    const Stay& character = join.stay.value();
    run_game(std::nullopt, [&](Step& step) { match_->enter(*seat, character.name, character.data.node(), step); });
  } else if (!starts || !data_.is_past_format_5) {
    enter_running_match(*seat, join.who);
  }
}

void Changer::operator()(const SeatGroup& group) {
  const auto people = static_cast<Seat>(group.players.size());
  for (Seat seat = 0; seat < people + group.bots; ++seat) {
    prepare_seat(seat, group.stays.empty() ? std::nullopt : std::optional(group.stays.at(seat)));
    if (seat < people) {
      const MatchedPlayer& player = group.players[seat];
      admit({player.member, player.who, player.policy, seat});
    } else {
      data_.chairs.at(seat).bot = group.bot_level;
    }
  }
  data_.matchmade = true;
  start(0, data_.taken_seats(), &group);
}

void Changer::operator()(const AddBot& bot) {
  member(sender_).may_lack_result = false;
  const Seat seat = prepare_seat(bot.seat, bot.stay);
  data_.chairs[seat].bot = bot.level;
  enter_running_match(seat, bot_in(seat));
  start_if_ready(senders_seat());
}

void Changer::operator()(const Kick& kick) {
  if (const std::optional<Seat> seat = data_.seat_of_bot(kick.player)) return remove_bot(*seat, "kicked");
  remember(data_.kicked, kick.player);
  remove_from_room(data_.find_player(kick.player)->id, "kicked");
}

void Changer::operator()(const Mute& mute) {
  if (!mute.player) return;
  auto& muted = member(sender_).muted;
  if (!muted) muted.emplace();
  std::erase(*muted, *mute.player);
  if (mute.muted) remember(*muted, *mute.player);
}

/// Returns the seat for a newcomer, which has that stay, and nothing that is left of its last player.
Seat Changer::prepare_seat(std::optional<Seat> wanted, const std::optional<Stay>& stay) {
  effects_.roster_changed = true;
  if (data_.phase == Phase::over) {  // The newcomer must not inherit the last player's view.
    data_.phase = Phase::waiting;
    data_.result.reset();
    data_.match_id.reset();
    data_.players.clear();
    data_.rated = false;
    if (data_.extras) data_.extras->sitting_out.clear();
    if (data_.frames) {
      data_.tick = 0;
      data_.frames.emplace({data_.frames->settings}).draw_seed(data_.random);
    }
    match_.reset();
    effects_.match_changed = true;
  }
  data_.sheet = {};

  const Seat seat = wanted ? *wanted : state_.best_free_seat(data_.taken_seats()).value();
  if (stay) data_.chairs.resize(data_.seats);
  if (data_.chairs.empty()) return seat;
  SeatState& chair = data_.chairs[seat];
  chair.stay = stay ? stay->id : 0;
  chair.data = stay && !state_.info().is_world() ? stay->data : Data();  // A world keeps its characters itself.
  if (chair.stay != 0) effects_.begun_stays.push_back(chair.stay);
  return seat;
}

void Changer::admit(Member newcomer) {
  effects_.arrivals.push_back(newcomer.id);
  effects_.roster_changed = true;
  data_.members.push_back(std::move(newcomer));
  data_.had_company = data_.had_company || data_.people_seated() > 1;
}

void Changer::take_over(Member& place, const Join& join) {
  effects_.departure = {std::exchange(place.id, sender_), "replaced"};
  effects_.arrivals.push_back(sender_);
  effects_.roster_changed = true;
  place.who = join.who;
  place.policy = join.policy;
  if (!place.online) set_online(place, true);
}

/// Does nothing unless a match is running. Each person is on its list once, in the seat that they had last.
void Changer::enter_running_match(Seat seat, const Player& who) {
  constexpr std::size_t max_replaced = 256;  // This makes the summary fit a frame.
  if (data_.phase != Phase::playing) return;
  if (data_.match_id) {
    const auto clear = [this](Seat cleared) {
      std::erase(data_.quitters, cleared);
      std::erase(data_.excused, cleared);
      data_.players[cleared] = {};
    };
    const auto earlier = std::ranges::find(data_.players, who.player, &Player::player);
    if (earlier != data_.players.end()) clear(static_cast<Seat>(earlier - data_.players.begin()));
    if (data_.extras)
      std::erase_if(data_.extras->replaced, [&](const ReplacedPlayer& gone) { return gone.player == who.player; });

    if (is_person(data_.players[seat])) {
      std::vector<ReplacedPlayer>& replaced = data_.change_extra().replaced;
      if (replaced.size() == max_replaced) replaced.erase(replaced.begin());
      replaced.push_back({data_.players[seat], seat});
    }
    clear(seat);
    data_.players[seat] = who;
  }
  tell_game(seat, SeatChange::joined);
}

void Changer::set_online(Member& member, bool online) {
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
  if (data_.frames && online) extend_report_limit(*member.seat);
  tell_game(member.seat, online ? SeatChange::returned : SeatChange::dropped);
  start_if_ready(*member.seat);
}

/// The last watcher takes the place of a watcher who leaves, so that the patch does not shift everyone behind that
/// place.
void Changer::erase_member(MemberId id) {
  auto leaving = std::ranges::find(data_.members, id, &Member::id);
  if (!leaving->seat) {
    const auto last = std::ranges::find(data_.members.rbegin(), data_.members.rend(), Viewer(), &Member::seat);
    std::iter_swap(leaving, last);
    leaving = std::prev(last.base());
  }
  data_.members.erase(leaving);
}

void Changer::remove_from_room(MemberId id, const std::string& reason) {
  const Member leaver = member(id);
  const Viewer seat = leaver.seat;
  if (data_.policy.closes_with_owner && data_.owner() == &member(id)) data_.closed = true;
  erase_member(id);
  effects_.roster_changed = true;
  const bool was_playing = seat && data_.phase == Phase::playing && !data_.sits_out(*seat);
  if (seat) {
    if (data_.extras) std::erase(data_.extras->sitting_out, *seat);
    if (!data_.chairs.empty()) {
      SeatState& chair = data_.chairs[*seat];
      chair = {.awaited_since = chair.awaited_since, .clock = chair.clock, .stay = chair.stay, .data = chair.data};
      if (chair.clock && chair.clock->awaits_return) chair.begin_turn(data_.time);
    }
    // A world forgets the character when it hears of this. Any other game may change the seat's data a last time.
    if (state_.info().is_world()) end_stay(*seat, reason);
    if (was_playing) leave_match({*seat, leaver.who}, reason);
    // A bot that covers the seat plays on with its data.
    if (!data_.has_bot_in(*seat)) end_stay(*seat, reason);
  }

  if (data_.people_seated() == 0) {
    for (Seat other = 0; other < data_.seats; ++other) {
      if (data_.has_bot_in(other)) remove_bot(other, "room_closed");
    }
  }
  const bool nobody_plays = data_.people_seated() == std::ssize(data_.extra().sitting_out);
  if (nobody_plays && data_.phase == Phase::playing && !state_.info().drop_in) abandon_match();
  const bool lacks_result =
      (was_playing && effects_.match_ended) || (leaver.may_lack_result && reason != Leave().reason);
  effects_.departure = {id, reason, seat, leaver.who, lacks_result};

  // The others may have been waiting only for this player to be ready.
  const auto seated = std::ranges::find_if(data_.members, [](const Member& other) { return other.seat.has_value(); });
  if (seat && seated != data_.members.end() && !data_.closed) start_if_ready(*seated->seat);
}

void Changer::remove_bot(Seat seat, const std::string& reason) {
  data_.chairs[seat].bot.reset();
  effects_.roster_changed = true;
  if (data_.phase == Phase::playing) {
    const bool was_covering = data_.has_quit(seat);
    const Leaver leaver{seat, was_covering ? data_.players[seat] : bot_in(seat)};
    if (data_.match_id && !was_covering) data_.quitters.push_back(seat);
    tell_game(seat, SeatChange::left, &leaver);
  }
  end_stay(seat, reason);
}

void Changer::end_stay(Seat seat, const std::string& reason) {
  if (data_.chairs.empty() || data_.chairs[seat].stay == 0) return;
  effects_.ended_stays.push_back({data_.chairs[seat].stay, reason, state_.data_of_stay(seat)});
  data_.chairs[seat].stay = 0;
}

void Changer::leave_match(const Leaver& leaver, const std::string& reason) {
  if (!state_.info().drop_in) return quit(leaver, reason);
  if (data_.match_id) data_.quitters.push_back(leaver.seat);
  tell_game(leaver.seat, SeatChange::left, &leaver);
}

void Changer::quit(const Leaver& leaver, const std::string& reason) {
  const Seat seat = leaver.seat;
  const bool is_covered = state_.bots_cover() && data_.people_seated() > 0;
  if (!data_.policy.quitting_loses || (reason == Leave::by_restart && !is_covered)) return abandon_match();
  // Where the match goes on, one leaver must not be able to take the others' rating away.
  if (could_be_stalled(seat) && !state_.allows_empty_seats()) data_.rated = false;
  if (is_stalled(seat)) data_.excused.push_back(seat);
  data_.quitters.push_back(seat);

  if (is_covered) {
    data_.chairs[seat].bot = max_bot_level;
    effects_.match_changed = true;  // The seat's clock has changed.
    if (data_.is_past_format_5) tell_game(seat, SeatChange::left, &leaver);
    return;
  }
  const auto leave = [&](Step& step) {
    if (data_.frames) return leave_frames(seat, step);
    match_->on_seat(seat, SeatChange::left, step);
    if (!data_.result && !state_.allows_empty_seats()) step.finish(lost_by(seat, "forfeit"));
  };
  run_game(seat, leave, &leaver);
}

/// Returns whether others could have kept this seat waiting for ever, so that leaving was its only way out.
bool Changer::could_be_stalled(Seat seat) const {
  if (data_.policy.turn_ms > 0 || state_.tick_rate() > 0) return false;
  return state_.rules_->has_turns() ? !data_.chairs[seat].awaited_since : data_.alarms.empty();
}

/// A seat counts as stalled only after a wait, because otherwise a losing player could move and then leave. In a game
/// without turns, the wait is the time without any input.
bool Changer::is_stalled(Seat seat) const {
  constexpr Millis stalled_after_ms = 30'000;
  const auto is_late = [&](const SeatState& chair) {
    return chair.awaited_since && data_.time - chair.clock->turn_began >= stalled_after_ms;
  };
  return could_be_stalled(seat) && (idle_ms_ >= stalled_after_ms || std::ranges::any_of(data_.chairs, is_late));
}

}  // namespace parlor::match
