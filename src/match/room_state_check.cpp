// Every reason for which the room state refuses an input.
#include <algorithm>

#include "match/room_state.h"
#include "protocol/refusals.h"

namespace parlor::match {
namespace {

Refusal not_playing() { return {"not_playing", "no match is running"}; }
Refusal no_seat() { return {"room_full", "no seat is free"}; }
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
    if (earlier && join.character)  // A takeover would keep the character that is there.
      return Refusal{"character_busy", "another of your characters is still in this world"};
    if (earlier) return {};
    if (join.reclaim_only) return not_in_room();
    if (state_.info().is_world() && !join.character) return Refusal{"needs_character", "call world.enter"};
    if (std::ranges::count(data_.kicked, join.who.player) > 0) return Refusal{"kicked", "the owner has sent you out"};
    if (!join.watch) return state_.free_seats() > 0 ? Verdict() : no_seat();
    return data_.watchers() < data_.policy.max_watchers ? Verdict() : Refusal{"room_full", "no more can watch"};
  }

  Verdict operator()(const SeatGroup& group) const {
    return data_.members.empty() && std::ssize(group.players) <= data_.seats ? Verdict() : no_seat();
  }

  Verdict operator()(const Leave&) const { return as_member(); }
  Verdict operator()(const SetOnline&) const { return as_member(); }

  Verdict operator()(const SetReady& wanted) const {
    if (Verdict refusal = as_player()) return refusal;
    if (playing()) return Refusal{"already_playing", "the match has started"};
    if (wanted.ready && data_.policy.start == Start::anyone && data_.people_online() + data_.bots() < data_.seats) {
      return Refusal{"not_enough_players", "a seat is empty, or its player has dropped"};
    }
    return {};
  }

  Verdict operator()(const Act& act) const {
    if (Verdict refusal = as_player()) return refusal;
    const std::optional<Node> at = act.command.node().find("at");
    if (at && at->kind() != Kind::null && (at->kind() != Kind::text || at->text() != state_.at(sender_->seat))) {
      return Refusal{"stale", "the command was meant for another match, or a clock or a bot has acted for you"};
    }
    return playing() ? state_.match_->check(*sender_->seat, act.command.node()) : not_playing();
  }

  Verdict operator()(const SetAutoplay&) const {
    if (Verdict refusal = as_player()) return refusal;
    if (!state_.bots_cover()) return Refusal{"no_bots", "in this game no bot plays for a person"};
    return playing() ? Verdict() : not_playing();
  }

  Verdict operator()(const AddBot& bot) const {
    if (Verdict refusal = as_owner()) return refusal;
    if (!state_.rules_->has_bot()) return Refusal{"no_bots", "this game has no bot"};
    if (bot.level < 1 || bot.level > max_bot_level) return bad_argument("level: expected 1 to 3");
    return state_.free_seats() > 0 ? Verdict() : no_seat();
  }

  Verdict operator()(const Kick& kick) const {
    if (Verdict refusal = as_owner()) return refusal;
    const Member* target = data_.find_player(kick.player);
    if (!target && !data_.seat_of_bot(kick.player)) return nobody_here();
    if (target == sender_) return bad_argument("player: to go yourself, call room.leave");
    const bool would_forfeit = (!target || target->seat) && playing() && !state_.info().drop_in;
    return would_forfeit ? Refusal{"already_playing", "a player cannot be kicked during a match"} : Verdict();
  }

  Verdict operator()(const Mute& mute) const {
    if (Verdict refusal = as_member()) return refusal;
    if (!mute.player || data_.find_player(*mute.player)) return {};
    return std::ranges::count(sender_->muted, *mute.player) > 0 ? Verdict() : nobody_here();
  }

  Verdict operator()(const BotAct& act) const {
    return awaited(act.seat) ? state_.match_->check(act.seat, act.command.node()) : not_due();
  }
  Verdict operator()(const ClockOut& clock) const { return awaited(clock.seat) ? Verdict() : not_due(); }
  Verdict operator()(const FireTimer&) const { return data_.alarms.empty() ? not_due() : Verdict(); }
  Verdict operator()(const Tick&) const { return state_.ticking() ? Verdict() : not_due(); }
  Verdict operator()(const Resume&) const { return state_.ticking() ? Verdict() : not_due(); }
  Verdict operator()(const Close&) const { return {}; }

 private:
  bool playing() const { return data_.phase == Phase::playing; }
  bool awaited(Seat seat) const { return data_.chairs.at(seat).awaited_since.has_value(); }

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
