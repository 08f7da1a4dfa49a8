// The way of one input through a room: check, apply, store, release, and back again if any of that fails.
#include <algorithm>

#include "base/log.h"
#include "base/rerun.h"
#include "protocol/game_data.h"
#include "protocol/refusals.h"
#include "protocol/room_results.h"
#include "room/room.h"

namespace parlor::room {
namespace {

using replication::Delivery;

Outcome outcome_of(const match::Input& input, const match::RoomData& data) {
  if (std::holds_alternative<match::Join>(input.action))
    return Outcome::of(Joined{data.room, data.find(input.member)->seat});
  if (std::holds_alternative<match::Mute>(input.action)) {
    const auto& muted = data.find(input.member)->muted;
    return Outcome::of(muted ? MuteList{*muted} : MuteList());
  }
  return {};
}

/// The state does not check this, because a journal keeps no password.
Verdict check_password(const match::RoomData& data, const match::Action& action) {
  const auto* join = std::get_if<match::Join>(&action);
  if (!join || !data.is_locked() || data.find_player(join->who.player)) return {};
  const std::optional<std::string>& given = join->request.password;
  return given && match::salted(data, *given) == data.extra().password ? Verdict() : wrong_password();
}

/// Takes out the deliveries that have to wait for the commit, and returns them.
std::vector<Delivery> take_held(std::vector<Delivery>& deliveries, Pacer::Release release) {
  if (release != Pacer::Release::views_first) return std::exchange(deliveries, {});
  const auto is_final = [](const Delivery& delivery) {
    return delivery.notice->topic == Topic::left || delivery.notice->topic == Topic::result;
  };
  std::vector<Delivery> held;
  std::ranges::copy_if(deliveries, std::back_inserter(held), is_final);
  std::erase_if(deliveries, is_final);
  return held;
}

}  // namespace

void Room::run(Job job) {
  if (broken_ && job.kind == Kind::request) return answer(job, Outcome::refusal(game_error()));
  const auto fail = [&] {
    if (job.kind == Kind::request) core_.failures.blame(job.caller.from.member, core_.now());
    answer(job, Outcome::refusal(game_error()));
  };

  match::Input input{pacer_->room_time(), job.caller.from.member, std::move(job.action)};
  Verdict refusal;
  if (!guard(job.kind, [&] { refusal = check(job, input); })) return fail();
  if (refusal) return answer(job, Outcome::refusal(*refusal));
  if (!job.was_reserved && reservations_.are_needed_for(core_, input.action)) {
    reservations_.add(core_, {std::move(job.caller), std::move(input.action), job.revision});
    return report_vacancy();
  }
  if (auto* join = std::get_if<match::Join>(&input.action)) join->request = {};
  if (auto* leave = std::get_if<match::Leave>(&input.action)) leave->keeps_room = !reservations_.empty();
  if (!guard(Kind::internal, [&] { core_.writes.prepare(state(), input); })) return fail();

  std::vector<Delivery> at_once;
  std::optional<SteerFailed> bad_control;
  const auto try_to_apply = [&] {
    try {
      at_once = apply(job, std::move(input));
    } catch (const SteerFailed& failure) {
      bad_control = failure;
    }
  };
  if (!guard(job.kind, try_to_apply)) {
    fail();
    return undo();
  }
  if (bad_control) {
    on_control_failed(*bad_control);
    return undo();
  }
  for (const auto& [member, notice] : at_once) deliver(member, notice);
  write();
}

Verdict Room::check(const Job& job, const match::Input& input) const {
  Verdict refusal;
  if (job.kind == Kind::request && !std::holds_alternative<match::Leave>(input.action))
    refusal = core_.failures.check(input.member, core_.now());
  if (!refusal) refusal = state().check(input);
  if (!refusal && !job.was_reserved) refusal = check_password(data(), input.action);
  if (!refusal) refusal = pacer_->check(job.caller, input);
  if (refusal) check_game_data(encode(*refusal).node());
  return refusal;
}

/// Returns the deliveries that need not wait for the commit.
std::vector<Delivery> Room::apply(Job& job, match::Input input) {
  const match::Effects effects = core_.state.apply(input);
  if (!effects.arrivals.empty()) note_forms(job.caller);
  std::vector<Delivery> deliveries =
      replicator_->publish(state(), input, effects, pacer_->acks(), core_.addresses.forms());
  charge_deliveries(job, input.action, deliveries);

  const Pacer::Release release = pacer_->release_of(input.action);
  if (release == Pacer::Release::at_once) {
    core_.writes.add(state(), std::move(input), effects, std::nullopt);
    pacer_->after_tick();
    return deliveries;
  }

  // The caller is copied, since the job must still be answered if the game throws. Its receipt is too large for that.
  std::optional<store::Receipt> receipt = std::exchange(job.caller.receipt, std::nullopt);
  journal::HeldReply reply{.caller = job.caller,
                           .outcome = outcome_of(input, data()),
                           .deliveries = take_held(deliveries, release),
                           .quitters = effects.earlier_quitters,
                           .starts_play = effects.match_started || effects.match_resumed,
                           .starts_turn = effects.turn_began,
                           .ends_match = effects.match_ended,
                           .frame = effects.frame ? data().tick : 0};
  reply.caller.receipt = std::move(receipt);
  if (job.kind == Kind::request) reply.request_revision = job.revision;
  if (release == Pacer::Release::views_first) reply.newcomers = effects.arrivals;
  if (effects.roster_changed) core_.absences.review();
  core_.writes.add(state(), std::move(input), effects, std::move(reply));

  // The game is not called from here on, so nothing below has to be undone.
  if (!effects.arrivals.empty()) note_arrivals(job.caller);
  awaits_commit_ = release == Pacer::Release::when_stored;
  pacer_->on_applied(effects, release);
  // A room that runs ahead may be large, so its seats are counted only if they have changed.
  if (awaits_commit_ || effects.roster_changed) report_vacancy();
  return deliveries;
}

void Room::note_forms(const journal::Caller& caller) {
  if (state().info().tick_rate == 0) return;
  if (caller.party.empty()) core_.addresses.note_form(caller.from);
  for (const SessionAddress& address : caller.party) core_.addresses.note_form(address);
}

void Room::note_arrivals(const journal::Caller& caller) {
  if (caller.party.empty()) core_.addresses.note(caller.from);
  for (const SessionAddress& address : caller.party) core_.addresses.note(address);
  drop_stranded_members();
}

/// A person's control can be refused. A bot would only choose the same again, so its control ends the room.
void Room::on_control_failed(const SteerFailed& failure) {
  const match::Member* sender = data().person_in(failure.seat);
  const bool is_from_person = sender && !bot_plays_from(state(), failure.seat, context().settings.bots);
  on_game_failed(is_from_person ? Kind::request : Kind::internal, failure.what());
  if (!is_from_person) return;
  pacer_->on_control_failed(failure.seat);
  core_.failures.blame(sender->id, core_.now());
  deliver(sender->id, make_notice(Topic::error, encode(game_error())));
}

/// A request can be refused. What the room has to do by itself cannot be, so there the game's failure ends the room.
void Room::on_game_failed(Kind during, const std::string& cause) {
  if (during != Kind::request) broken_ = true;
  log::error({.room = data().room, .game = state().info().name, .cause = cause}, "{} failed in room {}, which {}: {}",
             state().info().name, quote(data().room), broken_ ? "is closed" : "refuses that input",
             quote_failure(cause));
}

void Room::write() {
  if (!core_.writes.can_write()) return;
  store::Work entries = core_.writes.begin_write();
  if (!context().settings.journal) return end_write(true);

  const auto go_on = [this](bool stored) {
    {
      const Scope scope(context());
      end_write(stored);
      write();
      report_vacancy();
    }
    work();
  };
  if (core_.writes.holds_any_reply()) {
    context().db.write(std::move(entries), go_on);
  } else {
    context().db.write_unhurried(std::move(entries), go_on);
  }
}

void Room::end_write(bool stored) {
  const std::vector<journal::HeldReply> replies = core_.writes.end_write(stored);
  if (stored) {
    for (const journal::HeldReply& reply : replies) release(reply);
    pacer_->on_stored();
  } else {
    for (const journal::HeldReply& reply : replies) answer(reply, Outcome::refusal(store::unavailable()));
    on_write_failed();
  }
  if (core_.writes.is_all_stored()) awaits_commit_ = false;
  core_.writes.drop_undo_log(state());
}

void Room::release(const journal::HeldReply& reply) {
  if (reply.request_revision) context().costs.add(reply.caller.from, reply.cost);
  pacer_->before_release(reply);
  for (const auto& [member, notice] : reply.deliveries) deliver(member, notice);
  if (reply.has_announcements) context().owner.announced(reply.quitters);
  if (!reply.ended_stays.empty()) context().hooks.on_stays_ended(state().info(), reply.ended_stays);
  if (reply.result_task) context().hooks.on_result_stored(state().info(), *reply.result_task);
  answer(reply, reply.outcome);
  pacer_->after_release(reply);
}

void Room::on_write_failed() {
  constexpr Millis retry_ms = 500;
  undo();
  // The requests behind it would each have to wait for a failure of their own.
  for (const Job& job : jobs_) {
    if (job.kind == Kind::request) answer(job, Outcome::refusal(store::unavailable()));
  }
  std::erase_if(jobs_, [](const Job& job) { return job.kind == Kind::request; });
  retry_at_ = core_.now() + retry_ms;
  pacer_->on_write_failed();
}

void Room::undo() {
  guard(Kind::internal, [this] {
    const Rerun rerun;
    core_.writes.restore(core_.state);
    replicator_ = replication::Replicator::make(state(), context().new_series());
  });
  core_.addresses.keep_forms_of(data());
  core_.absences.review();
  report_vacancy();
  if (pacer_->on_undone()) refresh_all();
  core_.writes.drop_undo_log(state());
}

}  // namespace parlor::room
