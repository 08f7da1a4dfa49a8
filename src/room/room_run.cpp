// The way of one input through a room: check, apply, store, release, and back again if any of that fails.
#include <algorithm>

#include "base/log.h"
#include "base/rerun.h"
#include "room/refusals.h"
#include "room/room.h"
#include "room/view.h"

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

Outcome outcome_of(const Input& input, const TableState& state) {
  if (std::holds_alternative<Join>(input.action))
    return Outcome::of(Joined{state.room, state.find(input.member)->seat});
  if (std::holds_alternative<Mute>(input.action)) return Outcome::of(Muted{state.find(input.member)->muted});
  return {};
}

bool leads_to_ticks(const Table& table, const Input& input) {
  if (table.info().tick_rate == 0 || table.info().is_world()) return false;
  if (const auto* set = std::get_if<SetReady>(&input.action)) return set->ready;
  const auto* join = std::get_if<Join>(&input.action);
  return join && table.info().drop_in && !join->watch && !table.state().find_player(join->who.player);
}

}  // namespace

void Room::run(Job job) {
  if (broken_ && job.kind == Kind::request) return answer(job, Outcome::refusal(game_error()));
  const auto fail = [&] {
    if (job.kind == Kind::request) faults_.blame(job.caller.from.member, surroundings_.loop.now());
    answer(job, Outcome::refusal(game_error()));
  };
  Input input{room_time(), job.caller.from.member, std::move(job.action)};
  Verdict refusal;
  const auto check = [&] {
    if (job.kind == Kind::request && !std::holds_alternative<Leave>(input.action))
      refusal = faults_.check(input.member, surroundings_.loop.now());
    if (!refusal) refusal = table_.check(input);
    if (!refusal && !job.caller.may_start_ticks && leads_to_ticks(table_, input)) refusal = too_many_matches();
    if (refusal) vet_game_data(encode(*refusal).node());
  };
  if (!guard(job.kind, check)) return fail();
  if (refusal) return answer(job, Outcome::refusal(*refusal));
  if (!guard(Kind::chore, [&] { ledger_.prepare(table_, input); })) return fail();

  std::vector<Delivery> at_once;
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
std::vector<Delivery> Room::apply(Job& job, Input input) {
  const Effects effects = table_.apply(input);
  std::vector<Delivery> deliveries =
      publisher_.publish(table_, input, effects, ticks_ ? ticks_->helm.acks() : std::span<const Ack>());
  charge_deliveries(job, input.action, deliveries);
  const bool provisional = ticks_run() && table_.ticking();
  if (provisional && std::holds_alternative<Tick>(input.action)) {
    ledger_.enter(table_, std::move(input), effects, std::nullopt);
    return deliveries;
  }

  std::optional<store::Receipt> receipt = std::exchange(job.caller.receipt, std::nullopt);  // too large to copy
  Pledge pledge{.job = {job.kind, job.caller, {}, job.revision},
                .outcome = outcome_of(input, table_.state()),
                .starts_ticks = effects.match_started || std::holds_alternative<Resume>(input.action),
                .starts_turn = effects.turn_began};
  pledge.job.caller.receipt = std::move(receipt);
  pledge.quitters = effects.earlier_quitters;

  const auto must_wait = [&](const Delivery& delivery) {
    return !provisional || delivery.notice->topic == Topic::left || delivery.notice->topic == Topic::result;
  };
  std::ranges::copy_if(deliveries, std::back_inserter(pledge.deliveries), must_wait);
  std::erase_if(deliveries, must_wait);
  if (effects.roster_changed) absences_.review();
  if (provisional) pledge.newcomers = effects.arrivals;
  ledger_.enter(table_, std::move(input), effects, std::move(pledge));

  if (!effects.arrivals.empty() && surroundings_.exchange.clustered()) {
    if (job.caller.party.empty()) roll_.note(job.caller.from);
    for (const Address& address : job.caller.party) roll_.note(address);
    review_nodes();
  }
  holding_ = !provisional;
  if (ticks_ && (effects.departure || !effects.arrivals.empty())) ticks_->seats.clear();
  if (ticks_ && !provisional) ticks_->metronome.stop();
  if (!provisional) return deliveries;
  if (effects.departure && effects.departure->vacated) ticks_->helm.reset(*effects.departure->vacated);
  for (const MemberId newcomer : effects.arrivals) {
    ticks_->newcomers.try_emplace(newcomer);
    if (const Viewer seat = table_.state().find(newcomer)->seat) ticks_->helm.reset(*seat);
  }
  return deliveries;
}

void Room::charge_deliveries(const Job& job, const Action& action, const std::vector<Delivery>& deliveries) {
  if (job.kind != Kind::request) return;
  const bool is_command = std::holds_alternative<Act>(action);
  net::Cost cost;
  std::size_t counted = 0;
  for (const auto& [member, notice] : deliveries) {
    if (member == job.caller.from.member) continue;
    if (is_command && ++counted > most_watchers_paid_for) break;
    cost += net::Cost::of_sending(notice->data.size(), 1);
  }
  surroundings_.charges.add(job.caller.from, cost);
}

/// The people in the seats share what the ticks have added to the database.
void Room::charge_ticks() {
  const std::int64_t bytes = ledger_.take_tick_bytes();
  if (bytes == 0) return;
  const int people = table_.state().people_seated();
  for (const Member& member : table_.state().members) {
    const std::optional<Address> payer = member.seat ? roll_.address_of(member.id) : std::nullopt;
    if (payer) surroundings_.charges.add(*payer, {.tick_bytes = bytes / people});
  }
}

/// A bot would only choose the same again.
void Room::refuse_control(const SteerFailed& failure) {
  const Member* sender = table_.state().person_in(failure.seat);
  const bool is_persons = sender && !bot_plays_from(table_, failure.seat, surroundings_.settings.bots);
  on_game_failed(is_persons ? Kind::request : Kind::chore, failure.what());
  if (!is_persons) return;
  faults_.blame(sender->id, surroundings_.loop.now());
  deliver(sender->id, make_notice(Topic::error, encode(game_error())));
}

void Room::write() {
  if (!ledger_.can_write()) return;
  store::Work entries = ledger_.begin_write();
  if (!surroundings_.settings.journal) return settle(true);
  const auto go_on = [this](bool stored) {
    settle(stored);
    write();
    report_vacancy();
    work();
  };
  ledger_.owes_anything() ? surroundings_.desk.write(std::move(entries), go_on)
                          : surroundings_.desk.write_unhurried(std::move(entries), go_on);
}

void Room::settle(bool stored) {
  for (const Pledge& pledge : ledger_.end_write(stored)) {
    stored ? release(pledge) : answer(pledge.job, Outcome::refusal(store::unavailable()));
  }
  stored ? charge_ticks() : on_write_failed();
  holding_ = holding_ && !ledger_.is_settled();
  ledger_.rest(table_);
}

/// Nobody can move while an input is being stored. A new turn gets all of that wait back, since its player is only now
/// told. Other clocks get back only a long one, or a stream of inputs could stop them.
void Room::give_back_wait(bool starts_turn) {
  constexpr Millis long_wait_ms = 100;
  const TableState& state = table_.state();
  if (ticks_ || state.phase != Phase::playing) return;
  const Millis bearable = state.policy.turn_ms > 0 ? std::min(long_wait_ms, state.policy.turn_ms / 10) : long_wait_ms;
  clock_.set(std::min(room_time(), state.time + (starts_turn ? 0 : bearable)), surroundings_.loop.now());
  tell_drift();
}

void Room::release(const Pledge& pledge) {
  if (pledge.job.kind == Kind::request) surroundings_.charges.add(pledge.job.caller.from, pledge.cost);
  give_back_wait(pledge.starts_turn);
  for (const auto& [member, notice] : pledge.deliveries) deliver(member, notice);
  for (const MemberId newcomer : pledge.newcomers) {
    const auto kept = ticks_->newcomers.extract(newcomer);
    for (const NoticePtr& notice : kept.mapped()) deliver(newcomer, notice);
  }
  for (const std::string& player : pledge.quitters) surroundings_.courier.tell_missed_results(player);
  answer(pledge.job, pledge.outcome);
  if (!pledge.starts_ticks || !table_.ticking()) return;
  for (Seat seat = 0; seat < table_.state().seats; ++seat) ticks_->helm.reset(seat);
  ticks_->metronome.start(table_, surroundings_.loop.now());
}

void Room::on_write_failed() {
  if (ticks_) ticks_->newcomers.clear(), ticks_->metronome.stop();
  rewind();
  // Those behind would each wait out a failure of their own.
  std::erase_if(jobs_, [this](const Job& job) {
    if (job.kind == Kind::request) answer(job, Outcome::refusal(store::unavailable()));
    return job.kind == Kind::request;
  });
  chores_resume_at_ = surroundings_.loop.now() + chore_retry_ms;
  clock_.set(table_.state().time, surroundings_.loop.now());  // no clock runs out on a player who cannot move
  for (const Member& member : table_.state().members) tell_time(member.id);
}

void Room::rewind() {
  guard(Kind::chore, [this] {
    const Rerun rerun;
    ledger_.restore(table_);
    publisher_ = Publisher(table_);
  });
  absences_.review();
  if (ticks_) {  // they may have seen what is now undone
    ticks_->seats.clear();
    show_all();
  }
  ledger_.rest(table_);
}

/// A request can be refused; what the room has to do by itself cannot be, so there the game's failure is the room's
/// end.
void Room::on_game_failed(Kind during, const std::string& cause) {
  broken_ = broken_ || during != Kind::request;
  log::error({.room = table_.state().room}, "{} failed in room {}, which {}: {}", table_.info().name,
             quote(table_.state().room), broken_ ? "is closed" : "refuses that input", quote_failure(cause));
}

void Room::show(const Job& job) {
  const Member* viewer = table_.state().closed ? nullptr : table_.state().find(job.caller.from.member);
  if (!viewer && job.kind == Kind::refresh && !ledger_.owes_leave_to(job.caller.from.member))
    surroundings_.courier.notify(job.caller.from, belated_leave(table_.state().room));
  if (!viewer) return answer(job, Outcome::refusal(not_in_room()));
  NoticePtr whole;
  Data view;
  const auto look = [&] {
    if (job.kind == Kind::look) {
      view = whole_view(table_, viewer->seat);
    } else {
      whole = publisher_.whole(table_, viewer->seat);
    }
  };
  if (!guard(job.kind, look)) return answer(job, Outcome::refusal(game_error()));
  if (job.kind == Kind::look) return answer(job, {.data = std::move(view)});
  if (ticks_ && viewer->seat) ticks_->helm.reset(*viewer->seat);
  if (const NoticePtr result = missed_result(table_, *viewer)) deliver(viewer->id, result);
  deliver(viewer->id, whole);
}

void Room::show_all() {
  if (table_.state().closed) return;
  for (const Member& member : table_.state().members) show({Kind::refresh, {{member.id}}});
}

void Room::deliver(MemberId member, const NoticePtr& notice) {
  if (ticks_ && ticks_->newcomers.contains(member)) return ticks_->newcomers[member].push_back(notice);
  if (notice->topic == Topic::view) tell_time(member);
  roll_.notify(member, notice);
  if (notice->topic != Topic::left) return;
  absences_.remove(member);
  roll_.forget(member);
}

void Room::tell_time(MemberId member) {
  if (table_.state().policy.turn_ms == 0) return;
  const Data time = encode(room_time());
  roll_.notify(member, make_notice(Topic::time, time));
  if (clock_.is_paused()) roll_.notify(member, make_notice(Topic::paused, time));
}

void Room::tell_drift() {
  if (!clock_.take_drift()) return;
  for (const Member& member : table_.state().members) tell_time(member.id);
}

void Room::answer(const Job& job, Outcome outcome) {
  if (job.caller.on_outcome) return job.caller.on_outcome(outcome);
  if (job.kind == Kind::request || job.kind == Kind::look)
    surroundings_.courier.answer(job.caller.from, std::move(outcome));
}

}  // namespace parlor::room
