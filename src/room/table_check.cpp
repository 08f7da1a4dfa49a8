// Every reason for which a table refuses an input.
#include <algorithm>

#include "room/refusals.h"
#include "room/table.h"

namespace parlor::room {
namespace {

Refusal not_playing() { return {"not_playing", "no match is running"}; }
Refusal no_seat() { return {"room_full", "no seat is free"}; }
Refusal nobody_here() { return {"no_such_player", "that player is not in this room"}; }
Refusal not_due() { return {"not_due", "the room is not waiting for that"}; }

}  // namespace

class Table::Checker {
 public:
  Checker(const Table& table, MemberId sender) : table_(table), state_(table.state_), sender_(state_.find(sender)) {}

  Verdict operator()(const Join& join) const {
    if (sender_) return already_in_room();
    const Member* earlier = state_.find_player(join.who.player);
    const bool could_be_guessed = !state_.policy.listed && state_.room.size() < private_id_length;
    if (join.guessing && could_be_guessed && !earlier) return no_such_room();
    if (join.game && *join.game != table_.info().name) return Refusal{"no_such_room", "that room plays another game"};
    const bool would_sit = earlier ? earlier->seat.has_value() : !join.watch;
    if (would_sit && state_.policy.needs_simulation && !join.policy.simulates) {
      return Refusal{"room_full", "the seats are for clients that run the game themselves; you can watch"};
    }
    if (earlier && join.character)  // a takeover keeps the character that is there
      return Refusal{"character_busy", "another of your characters is still in this world"};
    if (earlier) return {};
    if (join.reclaim_only) return not_in_room();
    if (table_.info().is_world() && !join.character) return Refusal{"needs_character", "call world.enter"};
    if (std::ranges::count(state_.kicked, join.who.player) > 0) return Refusal{"kicked", "the owner has sent you out"};
    if (!join.watch) return table_.free_seats() > 0 ? Verdict() : no_seat();
    return state_.watchers() < state_.policy.max_watchers ? Verdict() : Refusal{"room_full", "no more can watch"};
  }

  Verdict operator()(const Gather& gather) const {
    return state_.members.empty() && std::ssize(gather.players) <= state_.seats ? Verdict() : no_seat();
  }

  Verdict operator()(const Leave&) const { return as_member(); }
  Verdict operator()(const SetOnline&) const { return as_member(); }

  Verdict operator()(const SetReady& wish) const {
    if (Verdict refusal = as_player()) return refusal;
    if (playing()) return Refusal{"already_playing", "the match has started"};
    if (wish.ready && state_.policy.start == Start::anyone && state_.people_online() + state_.bots() < state_.seats) {
      return Refusal{"not_enough_players", "a seat is empty, or its player has dropped"};
    }
    return {};
  }

  Verdict operator()(const Act& act) const {
    if (Verdict refusal = as_player()) return refusal;
    const std::optional<Node> at = act.command.node().find("at");
    if (at && at->kind() != Kind::null && (at->kind() != Kind::text || at->text() != table_.at(sender_->seat))) {
      return Refusal{"stale", "the command was meant for another match, or a clock or a bot has acted for you"};
    }
    return playing() ? table_.match_->check(*sender_->seat, act.command.node()) : not_playing();
  }

  Verdict operator()(const SetAutoplay&) const {
    if (Verdict refusal = as_player()) return refusal;
    if (!table_.covers()) return Refusal{"no_bots", "in this game no bot plays for a person"};
    return playing() ? Verdict() : not_playing();
  }

  Verdict operator()(const AddBot& bot) const {
    if (Verdict refusal = as_owner()) return refusal;
    if (!table_.rules_->has_bot()) return Refusal{"no_bots", "this game has no bot"};
    if (bot.level < 1 || bot.level > max_bot_level) return bad_argument("level: expected 1 to 3");
    return table_.free_seats() > 0 ? Verdict() : no_seat();
  }

  Verdict operator()(const Kick& kick) const {
    if (Verdict refusal = as_owner()) return refusal;
    const Member* target = state_.find_player(kick.player);
    if (!target && !state_.seat_of_bot(kick.player)) return nobody_here();
    if (target == sender_) return bad_argument("player: to go yourself, call room.leave");
    const bool would_forfeit = (!target || target->seat) && playing() && !table_.info().drop_in;
    return would_forfeit ? Refusal{"already_playing", "a player cannot be kicked during a match"} : Verdict();
  }

  Verdict operator()(const Mute& mute) const {
    if (Verdict refusal = as_member()) return refusal;
    if (!mute.player || state_.find_player(*mute.player)) return {};
    return std::ranges::count(sender_->muted, *mute.player) > 0 ? Verdict() : nobody_here();
  }

  Verdict operator()(const BotAct& act) const {
    return awaited(act.seat) ? table_.match_->check(act.seat, act.command.node()) : not_due();
  }
  Verdict operator()(const ClockOut& clock) const { return awaited(clock.seat) ? Verdict() : not_due(); }
  Verdict operator()(const Ring&) const { return state_.alarms.empty() ? not_due() : Verdict(); }
  Verdict operator()(const Tick&) const { return table_.ticking() ? Verdict() : not_due(); }
  Verdict operator()(const Resume&) const { return table_.ticking() ? Verdict() : not_due(); }
  Verdict operator()(const Close&) const { return {}; }

 private:
  bool playing() const { return state_.phase == Phase::playing; }
  bool awaited(Seat seat) const { return state_.chairs.at(seat).awaited_since.has_value(); }

  Verdict as_member() const { return sender_ ? Verdict() : not_in_room(); }
  Verdict as_player() const { return sender_ && !sender_->seat ? not_seated() : as_member(); }
  Verdict as_owner() const {
    return sender_ && sender_ != state_.owner() ? Refusal{"not_owner", "only the room's owner can"} : as_member();
  }

  const Table& table_;
  const TableState& state_;
  const Member* sender_;
};

Verdict Table::check(const Input& input) const {
  if (state_.closed) return std::holds_alternative<Join>(input.action) ? no_such_room() : not_in_room();
  return std::visit(Checker(*this, input.member), input.action);
}

}  // namespace parlor::room
