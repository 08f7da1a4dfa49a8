// The way of one input through a room: check, apply, store, release, and back again if any of that fails.
#include <algorithm>

#include "base/log.h"
#include "base/rerun.h"
#include "protocol/refusals.h"
#include "replication/view.h"
#include "room/room.h"

namespace parlor::room {
namespace {

constexpr Millis chore_retry_ms = 500;

struct Joined {
  std::string room;
  Viewer seat;
};
PARLOR_FIELDS(Joined, room, seat)

struct Muted {
  std::vector<std::string> muted;
};
PARLOR_FIELDS(Muted, muted)

Outcome outcome_of(const match::Input& input, const match::RoomData& data) {
  if (std::holds_alternative<match::Join>(input.action))
    return Outcome::of(Joined{data.room, data.find(input.member)->seat});
  if (std::holds_alternative<match::Mute>(input.action)) return Outcome::of(Muted{data.find(input.member)->muted});
  return {};
}

bool leads_to_ticks(const match::RoomState& state, const match::Input& input) {
  if (state.info().tick_rate == 0 || state.info().is_world()) return false;
  if (const auto* set = std::get_if<match::SetReady>(&input.action)) return set->ready;
  const auto* join = std::get_if<match::Join>(&input.action);
  return join && state.info().drop_in && !join->watch && !state.data().find_player(join->who.player);
}

}  // namespace

void Room::run(Job job) {
  if (broken_ && job.kind == Kind::request) return answer(job, Outcome::refusal(game_error()));
  const auto fail = [&] {
    if (job.kind == Kind::request) failures_.blame(job.caller.from.member, context_.loop.now());
    answer(job, Outcome::refusal(game_error()));
  };
  match::Input input{room_time(), job.caller.from.member, std::move(job.action)};
  Verdict refusal;
  const auto check = [&] {
    if (job.kind == Kind::request && !std::holds_alternative<match::Leave>(input.action))
      refusal = failures_.check(input.member, context_.loop.now());
    if (!refusal) refusal = state_.check(input);
    if (!refusal && !job.caller.may_start_ticks && leads_to_ticks(state_, input)) refusal = too_many_matches();
    if (refusal) check_game_data(encode(*refusal).node());
  };
  if (!guard(job.kind, check)) return fail();
  if (refusal) return answer(job, Outcome::refusal(*refusal));
  if (!guard(Kind::chore, [&] { writes_.prepare(state_, input); })) return fail();

  std::vector<replication::Delivery> at_once;
  std::optional<SteerFailed> bad_control;
  const auto apply_it = [&] {
    try {
      at_once = apply(job, std::move(input));
    } catch (const SteerFailed& failure) {
      bad_control = failure;
    }
  };
  if (!guard(job.kind, apply_it)) {
    fail();
    return rewind();
  }
  if (bad_control) {
    refuse_control(*bad_control);
    return rewind();
  }
  for (const auto& [member, notice] : at_once) deliver(member, notice);
  write();
}

/// Returns what need not wait for the write.
std::vector<replication::Delivery> Room::apply(Job& job, match::Input input) {
  const match::Effects effects = state_.apply(input);
  std::vector<replication::Delivery> deliveries = replicator_.publish(
      state_, input, effects, ticks_ ? ticks_->controls.acks() : std::span<const replication::Ack>());
  charge_deliveries(job, input.action, deliveries);
  const bool provisional = ticks_run() && state_.ticking();
  if (provisional && std::holds_alternative<match::Tick>(input.action)) {
    writes_.enter(state_, std::move(input), effects, std::nullopt);
    return deliveries;
  }

  std::optional<store::Receipt> receipt = std::exchange(job.caller.receipt, std::nullopt);  // too large to copy
  HeldReply reply{.job = {job.kind, job.caller, {}, job.revision},
                  .outcome = outcome_of(input, state_.data()),
                  .starts_ticks = effects.match_started || std::holds_alternative<match::Resume>(input.action),
                  .starts_turn = effects.turn_began};
  reply.job.caller.receipt = std::move(receipt);
  reply.quitters = effects.earlier_quitters;

  const auto must_wait = [&](const replication::Delivery& delivery) {
    return !provisional || delivery.notice->topic == Topic::left || delivery.notice->topic == Topic::result;
  };
  std::ranges::copy_if(deliveries, std::back_inserter(reply.deliveries), must_wait);
  std::erase_if(deliveries, must_wait);
  if (effects.roster_changed) absences_.review();
  if (provisional) reply.newcomers = effects.arrivals;
  writes_.enter(state_, std::move(input), effects, std::move(reply));

  if (!effects.arrivals.empty() && context_.messenger.clustered()) {
    if (job.caller.party.empty()) addresses_.note(job.caller.from);
    for (const SessionAddress& address : job.caller.party) addresses_.note(address);
    review_nodes();
  }
  holding_ = !provisional;
  if (ticks_ && (effects.departure || !effects.arrivals.empty())) ticks_->seats.clear();
  if (ticks_ && !provisional) ticks_->clock_ticks.stop();
  if (!provisional) return deliveries;
  if (effects.departure && effects.departure->vacated) ticks_->controls.reset(*effects.departure->vacated);
  for (const MemberId newcomer : effects.arrivals) {
    ticks_->newcomers.try_emplace(newcomer);
    if (const Viewer seat = state_.data().find(newcomer)->seat) ticks_->controls.reset(*seat);
  }
  return deliveries;
}

void Room::charge_deliveries(const Job& job, const match::Action& action,
                             const std::vector<replication::Delivery>& deliveries) {
  if (job.kind != Kind::request) return;
  const bool is_command = std::holds_alternative<match::Act>(action);
  net::Cost cost;
  std::size_t counted = 0;
  for (const auto& [member, notice] : deliveries) {
    if (member == job.caller.from.member) continue;
    if (is_command && ++counted > most_watchers_paid_for) break;
    cost += net::Cost::of_sending(notice->data.size(), 1);
  }
  context_.charges.add(job.caller.from, cost);
}

/// The people in the seats share what the ticks have added to the database.
void Room::charge_ticks() {
  const std::int64_t bytes = writes_.take_tick_bytes();
  if (bytes == 0) return;
  const int people = state_.data().people_seated();
  for (const match::Member& member : state_.data().members) {
    const std::optional<SessionAddress> payer = member.seat ? addresses_.address_of(member.id) : std::nullopt;
    if (payer) context_.charges.add(*payer, {.tick_bytes = bytes / people});
  }
}

/// A bot would only choose the same again.
void Room::refuse_control(const SteerFailed& failure) {
  const match::Member* sender = state_.data().person_in(failure.seat);
  const bool is_persons = sender && !bot_plays_from(state_, failure.seat, context_.settings.bots);
  on_game_failed(is_persons ? Kind::request : Kind::chore, failure.what());
  if (!is_persons) return;
  failures_.blame(sender->id, context_.loop.now());
  deliver(sender->id, make_notice(Topic::error, encode(game_error())));
}

void Room::write() {
  if (!writes_.can_write()) return;
  store::Work entries = writes_.begin_write();
  if (!context_.settings.journal) return settle(true);
  const auto go_on = [this](bool stored) {
    settle(stored);
    write();
    report_vacancy();
    work();
  };
  writes_.owes_anything() ? context_.db.write(std::move(entries), go_on)
                          : context_.db.write_unhurried(std::move(entries), go_on);
}

void Room::settle(bool stored) {
  for (const HeldReply& reply : writes_.end_write(stored)) {
    stored ? release(reply) : answer(reply.job, Outcome::refusal(store::unavailable()));
  }
  stored ? charge_ticks() : on_write_failed();
  holding_ = holding_ && !writes_.is_settled();
  writes_.rest(state_);
}

/// Nobody can move while an input is being stored. A new turn gets all of that wait back, since its player is only now
/// told. Other clocks get back only a long one, or a stream of inputs could stop them.
void Room::give_back_wait(bool starts_turn) {
  constexpr Millis long_wait_ms = 100;
  const match::RoomData& data = state_.data();
  if (ticks_ || data.phase != match::Phase::playing) return;
  const Millis bearable = data.policy.turn_ms > 0 ? std::min(long_wait_ms, data.policy.turn_ms / 10) : long_wait_ms;
  clock_.set(std::min(room_time(), data.time + (starts_turn ? 0 : bearable)), context_.loop.now());
  tell_drift();
}

void Room::release(const HeldReply& reply) {
  if (reply.job.kind == Kind::request) context_.charges.add(reply.job.caller.from, reply.cost);
  give_back_wait(reply.starts_turn);
  for (const auto& [member, notice] : reply.deliveries) deliver(member, notice);
  for (const MemberId newcomer : reply.newcomers) {
    const auto kept = ticks_->newcomers.extract(newcomer);
    for (const NoticePtr& notice : kept.mapped()) deliver(newcomer, notice);
  }
  for (const std::string& player : reply.quitters) context_.sender.tell_missed_results(player);
  answer(reply.job, reply.outcome);
  if (!reply.starts_ticks || !state_.ticking()) return;
  for (Seat seat = 0; seat < state_.data().seats; ++seat) ticks_->controls.reset(seat);
  ticks_->clock_ticks.start(state_, context_.loop.now());
}

void Room::on_write_failed() {
  if (ticks_) ticks_->newcomers.clear(), ticks_->clock_ticks.stop();
  rewind();
  // Those behind would each wait out a failure of their own.
  std::erase_if(jobs_, [this](const Job& job) {
    if (job.kind == Kind::request) answer(job, Outcome::refusal(store::unavailable()));
    return job.kind == Kind::request;
  });
  chores_resume_at_ = context_.loop.now() + chore_retry_ms;
  clock_.set(state_.data().time, context_.loop.now());  // no clock runs out on a player who cannot move
  for (const match::Member& member : state_.data().members) tell_time(member.id);
}

void Room::rewind() {
  guard(Kind::chore, [this] {
    const Rerun rerun;
    writes_.restore(state_);
    replicator_ = replication::Replicator(state_);
  });
  absences_.review();
  if (ticks_) {  // they may have seen what is now undone
    ticks_->seats.clear();
    show_all();
  }
  writes_.rest(state_);
}

/// A request can be refused; what the room has to do by itself cannot be, so there the game's failure is the room's
/// end.
void Room::on_game_failed(Kind during, const std::string& cause) {
  broken_ = broken_ || during != Kind::request;
  log::error({.room = state_.data().room}, "{} failed in room {}, which {}: {}", state_.info().name,
             quote(state_.data().room), broken_ ? "is closed" : "refuses that input", quote_failure(cause));
}

void Room::show(const Job& job) {
  const match::Member* viewer = state_.data().closed ? nullptr : state_.data().find(job.caller.from.member);
  if (!viewer && job.kind == Kind::refresh && !writes_.owes_leave_to(job.caller.from.member))
    context_.sender.notify(job.caller.from, belated_leave(state_.data().room));
  if (!viewer) return answer(job, Outcome::refusal(not_in_room()));
  NoticePtr whole;
  Data view;
  const auto look = [&] {
    if (job.kind == Kind::look) {
      view = replication::whole_view(state_, viewer->seat);
    } else {
      whole = replicator_.whole(state_, viewer->seat);
    }
  };
  if (!guard(job.kind, look)) return answer(job, Outcome::refusal(game_error()));
  if (job.kind == Kind::look) return answer(job, {.data = std::move(view)});
  if (ticks_ && viewer->seat) ticks_->controls.reset(*viewer->seat);
  if (const NoticePtr result = replication::missed_result(state_, *viewer)) deliver(viewer->id, result);
  deliver(viewer->id, whole);
}

void Room::show_all() {
  if (state_.data().closed) return;
  for (const match::Member& member : state_.data().members) show({Kind::refresh, {{member.id}}});
}

void Room::deliver(MemberId member, const NoticePtr& notice) {
  if (ticks_ && ticks_->newcomers.contains(member)) return ticks_->newcomers[member].push_back(notice);
  if (notice->topic == Topic::view) tell_time(member);
  addresses_.notify(member, notice);
  if (notice->topic != Topic::left) return;
  absences_.remove(member);
  addresses_.forget(member);
}

void Room::tell_time(MemberId member) {
  if (state_.data().policy.turn_ms == 0) return;
  const Data time = encode(room_time());
  addresses_.notify(member, make_notice(Topic::time, time));
  if (clock_.is_paused()) addresses_.notify(member, make_notice(Topic::paused, time));
}

void Room::tell_drift() {
  if (!clock_.take_drift()) return;
  for (const match::Member& member : state_.data().members) tell_time(member.id);
}

void Room::answer(const Job& job, Outcome outcome) {
  if (job.caller.on_outcome) return job.caller.on_outcome(outcome);
  if (job.kind == Kind::request || job.kind == Kind::look) context_.sender.answer(job.caller.from, std::move(outcome));
}

}  // namespace parlor::room
