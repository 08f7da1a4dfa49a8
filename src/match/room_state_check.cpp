// Every reason for which the room state refuses an input.
#include <algorithm>

#include "match/result_vote.h"
#include "match/room_seating.h"
#include "protocol/refusals.h"

namespace parlor::match {
namespace {

Refusal already_playing() { return {"already_playing", "the match has started"}; }
Refusal nobody_here() { return {"no_such_player", "that player is not in this room"}; }
Refusal not_due() { return {"not_due", "the room is not waiting for that"}; }

}  // namespace

class RoomState::Checker {
 public:
  Checker(const RoomState& state, MemberId sender) : state_(state), data_(state.data_), sender_(data_.find(sender)) {}

  Verdict operator()(const Join& join) const {
    if (sender_) return already_in_room();
    const Member* earlier = data_.find_player(join.who.player);
    const bool could_be_guessed = !data_.policy.listed && data_.room.size() < private_id_length;
    if (join.guessing && could_be_guessed && !earlier) return no_such_room();
    if (join.game && *join.game != state_.info().name) return Refusal{"no_such_room", "that room plays another game"};
    const bool would_sit = earlier ? earlier->seat.has_value() : !join.watch;
    if (would_sit && data_.policy.needs_simulation && !join.policy.simulates) {
      return Refusal{"room_full", "the seats are for clients that run the game themselves; you can watch"};
    }
    const bool has_character = join.request.character || join.stay;
    if (earlier && has_character) {  // A takeover would keep the seat's data as it is.
      if (!state_.info().is_world()) return already_in_room();
      return Refusal{"character_busy", "another of your characters is still in this world"};
    }
    if (earlier) return {};
    if (join.reclaim_only) return not_in_room();
    if (state_.info().is_world() && !has_character) return Refusal{"needs_character", "call world.enter"};
    if (std::ranges::count(data_.kicked, join.who.player) > 0) return Refusal{"kicked", "the owner has sent you out"};
    if (join.queued && (!playing() || has_left(join.who.player))) return no_seat();
    if (!join.watch && !join.queued && playing() && data_.rated && state_.free_seats() > 0)
      return Refusal{"room_full", "only the queue fills the seats of a rated match"};
    if (!join.watch && is_covered(join.who.player) && state_.free_seats() > 0)
      return Refusal{"room_full", "a bot plays in your seat until this match ends"};
    if (!join.watch) return check_seat(join.seat);
    return data_.watchers() < data_.policy.max_watchers ? Verdict() : Refusal{"room_full", "no more can watch"};
  }

  Verdict operator()(const SeatGroup& group) const {
    const auto count = std::ssize(group.players) + group.bots;
    const bool fits = count >= state_.players_needed() && count <= data_.seats;
    return data_.members.empty() && fits ? Verdict() : no_seat();
  }

  Verdict operator()(const Leave&) const { return as_member(); }
  Verdict operator()(const SetOnline&) const { return as_member(); }

  Verdict operator()(const SetReady& wanted) const {
    if (Verdict refusal = as_player()) return refusal;
    if (data_.frames && playing()) return {};  // It says that the client has loaded, which it may do again.
    if (playing())
      return data_.sits_out(*sender_->seat) && state_.info().takes_late_joins() ? Verdict() : already_playing();
    const bool could_start = data_.people_online() == data_.people_seated() && state_.are_enough(data_.taken_seats());
    if (wanted.ready && data_.policy.start == Start::anyone && !could_start)
      return Refusal{"not_enough_players", "a seat is empty, or its player has dropped"};
    return {};
  }

  Verdict operator()(const StartMatch&) const {
    if (Verdict refusal = as_owner()) return refusal;
    if (playing()) return already_playing();
    if (state_.are_enough(state_.ready_seats(sender_->seat))) return {};
    return Refusal{"not_enough_players", "too few players are ready, or a team has none"};
  }

  Verdict operator()(const Act& act) const {
    if (Verdict refusal = as_player()) return refusal;
    const std::optional<Node> at = act.command.node().find("at");
    if (at && at->kind() != Kind::null && (at->kind() != Kind::text || at->text() != state_.at(sender_->seat))) {
      return Refusal{"stale", "the command was meant for another match, or a clock or a bot has acted for you"};
    }
    if (Verdict refusal = in_match()) return refusal;
    if (data_.frames) return bad_argument("this game has no commands, but takes room.input");
    return state_.match_->check(*sender_->seat, act.command.node(), RoomSeating(state_));
  }

  Verdict operator()(const SetAutoplay&) const {
    if (Verdict refusal = as_player()) return refusal;
    if (!state_.bots_cover()) return Refusal{"no_bots", "in this game no bot plays for a person"};
    return in_match();
  }

  Verdict operator()(const AddBot& bot) const {
    if (Verdict refusal = as_owner()) return refusal;
    if (!state_.rules_->has_bot()) return Refusal{"no_bots", "this game has no bot"};
    if (bot.level < 1 || bot.level > max_bot_level) return bad_argument("level: expected 1 to 3");
    return check_seat(bot.seat);
  }

  Verdict operator()(const Kick& kick) const {
    if (Verdict refusal = as_owner()) return refusal;
    const Member* target = data_.find_player(kick.player);
    const Viewer seat = target ? target->seat : data_.seat_of_bot(kick.player);
    if (!target && !seat) return nobody_here();
    if (target == sender_) return bad_argument("player: to go yourself, call room.leave");
    if (seat && has_stake(*seat)) return Refusal{"already_playing", "a player cannot be kicked during a match"};
    return {};
  }

  Verdict operator()(const Mute& mute) const {
    if (Verdict refusal = as_member()) return refusal;
    if (!mute.player || data_.find_player(*mute.player)) return {};
    return sender_->has_muted(*mute.player) ? Verdict() : nobody_here();
  }

  Verdict operator()(const BotAct& act) const {
    return awaited(act.seat) ? state_.match_->check(act.seat, act.command.node(), RoomSeating(state_)) : not_due();
  }
  Verdict operator()(const ClockOut& clock) const { return awaited(clock.seat) ? Verdict() : not_due(); }
  Verdict operator()(const FireTimer&) const { return data_.alarms.empty() ? not_due() : Verdict(); }
  Verdict operator()(const Tick&) const { return state_.ticking() && !data_.frames ? Verdict() : not_due(); }
  Verdict operator()(const Resume&) const { return state_.ticking() && !data_.frames ? Verdict() : not_due(); }
  Verdict operator()(const Close&) const { return {}; }
  Verdict operator()(const RunFrame&) const { return state_.runs_frames() ? Verdict() : not_due(); }

  Verdict operator()(const ReportResult& report) const {
    if (Verdict refusal = as_player()) return refusal;
    if (!data_.frames) return no_frames();
    if (Verdict refusal = check_reported_result(report.result, data_.seats)) return refusal;
    if (!playing()) return {};
    if (report.frame < 0 || report.frame > data_.tick) return bad_argument("frame: the match has not reached it");
    const SeatReport* earlier = data_.frames->report_of(*sender_->seat);
    if (!earlier || earlier->result == ballot_of(report.result)) return {};
    return Refusal{"already_reported", "you have reported another result"};
  }

 private:
  bool playing() const { return data_.phase == Phase::playing; }
  bool awaited(Seat seat) const { return data_.chairs.at(seat).awaited_since.has_value(); }

  bool has_left(const std::string& player) const {
    return std::ranges::count(data_.players, player, &Player::player) > 0 ||
           std::ranges::count(data_.extra().replaced, player, &Player::player) > 0;
  }

  bool is_covered(const std::string& player) const {
    return playing() && std::ranges::any_of(data_.quitters, [&](Seat seat) {
             return data_.has_bot_in(seat) && data_.players[seat].player == player;
           });
  }

  /// Returns whether the seat's player would lose something by having to leave now.
  bool has_stake(Seat seat) const {
    if (!playing() || data_.sits_out(seat)) return false;
    if (state_.info().has_matches()) return data_.is_past_format_5 || !state_.info().drop_in;
    return !data_.chairs.empty() && data_.chairs[seat].data != Data();
  }

  Verdict check_seat(std::optional<Seat> wanted) const {
    if (wanted && (*wanted < 0 || *wanted >= data_.seats))
      return bad_argument("seat: expected 0 to " + std::to_string(data_.seats - 1));
    if (wanted && data_.taken_seats()[*wanted]) return seat_taken();
    return state_.free_seats() > 0 ? Verdict() : no_seat();
  }

  Verdict in_match() const {
    if (!playing()) return not_playing();
    return data_.sits_out(*sender_->seat) ? Refusal{"not_playing", "this match has started without you"} : Verdict();
  }
  Verdict as_member() const { return sender_ ? Verdict() : not_in_room(); }
  Verdict as_player() const { return sender_ && !sender_->seat ? not_seated() : as_member(); }
  Verdict as_owner() const {
    return sender_ && sender_ != data_.owner() ? Refusal{"not_owner", "only the room's owner can"} : as_member();
  }

  const RoomState& state_;
  const RoomData& data_;
  const Member* sender_;
};

Verdict RoomState::check(const Input& input) const {
  if (data_.closed) return std::holds_alternative<Join>(input.action) ? no_such_room() : not_in_room();
  return std::visit(Checker(*this, input.member), input.action);
}

}  // namespace parlor::match
