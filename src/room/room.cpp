// What a room does next, and when.
#include "room/room.h"

#include <algorithm>

#include "net/stopwatch.h"
#include "room/chat.h"
#include "room/refusals.h"

namespace parlor::room {

Room::Room(Surroundings& surroundings, Table table, Journal journal)
    : surroundings_(surroundings),
      table_(std::move(table)),
      ledger_(std::move(journal), surroundings.settings.journal ? &surroundings.desk.backend() : nullptr,
              surroundings.loop),
      publisher_(table_),
      roll_(surroundings.exchange.clustered() ? Roll(surroundings.courier, table_, surroundings.loop.now())
                                              : Roll(surroundings.courier)) {
  if (table_.info().tick_rate > 0) {
    const Millis wait_until = surroundings.loop.now() + surroundings.settings.restart_wait_ms;
    ticks_ = std::make_unique<Ticks>(Metronome(surroundings.arrears, wait_until),
                                     Helm(surroundings.bots, client_, table_.state().seats));
  }
  if (clock_must_wait()) clock_.pause(surroundings.loop.now());
  timer_.start(surroundings.loop, 0);
  if (table_.info().is_world()) report_vacancy();  // one that sleeps has no input to do it
}

bool Room::would_seat(MemberId member, const Join& join) const {
  const auto wants_seat = [](const Job& job) {
    const auto* other = std::get_if<Join>(&job.action);
    return (other && !other->watch) || std::holds_alternative<AddBot>(job.action);
  };
  const auto leaves = [](const Job& job) { return std::holds_alternative<Leave>(job.action); };
  if (stopping_) return false;
  const bool stays = table_.info().is_world() || std::ranges::count_if(jobs_, leaves) < table_.state().people_seated();
  return stays && std::ranges::count_if(jobs_, wants_seat) < table_.free_seats() && !table_.check({0, member, join});
}

bool Room::has_request_from_before(cluster::Revision revision) const {
  const auto is_older = [revision](const Job& job) { return job.is_request_from_before(revision); };
  return (!stopping_ && std::ranges::any_of(jobs_, is_older)) || ledger_.owes_answer_from_before(revision);
}

void Room::request(Caller caller, Action action) {
  if (roll_.is_outdated(caller.from)) return;  // its commit would fail, and others' with it
  if (std::holds_alternative<Join>(action)) absences_.remove(caller.from.member);  // left over from an earlier stay
  const Member* sender = table_.rules()->has_bot() ? table_.state().find(caller.from.member) : nullptr;
  if (sender && sender->seat) client_ = caller.client;
  jobs_.push_back({Kind::request, std::move(caller), std::move(action), surroundings_.exchange.map().revision});
  work();
}

void Room::impose(const std::vector<Input>& inputs, std::function<void(const Outcome&)> done) {
  for (const Input& input : inputs) jobs_.push_back({Kind::chore, {{input.member}}, input.action});
  jobs_.back().caller.on_outcome = std::move(done);
  work();
}

void Room::look(const Address& from) {
  jobs_.push_back({Kind::look, {from}});
  work();
}

void Room::chat(const Address& from, const std::string& text) {
  net::Cost cost;
  const Verdict refusal = room::chat(table_, publisher_, from.member, text, roll_, cost);
  surroundings_.charges.add(from, cost);
  if (!refusal) surroundings_.hearsay.add(table_.state(), {table_.state().find(from.member)->who, text});
  surroundings_.courier.answer(from, refusal ? Outcome::refusal(*refusal) : Outcome());
}

void Room::relay(MemberId member, const Signal& signal) const {
  const Millis began = Hogs::clock();
  const std::size_t receivers = room::relay(table_, member, signal, roll_);
  if (const std::optional<Address> sender = roll_.address_of(member))
    surroundings_.charges.add(*sender, net::Cost::of_sending(signal.data.size(), receivers));
  surroundings_.hogs.charge(table_, began);
}

void Room::steer(MemberId member, Control control) {
  Verdict refusal;
  if (!guard(Kind::request, [&] { refusal = take_control(member, std::move(control)); })) {
    faults_.blame(member, surroundings_.loop.now());
    refusal = game_error();
  }
  if (refusal) roll_.notify(member, make_notice(Topic::error, encode(*refusal)));
}

Verdict Room::take_control(MemberId member, Control control) {
  if (!ticks_) return table_.state().find(member) ? Refusal{"no_controls", "this game has no ticks"} : not_in_room();
  if (ticks_->seats.empty()) {
    for (const Member& present : table_.state().members) ticks_->seats.emplace(present.id, present.seat);
  }
  const auto sender = ticks_->seats.find(member);
  if (sender == ticks_->seats.end()) return not_in_room();
  if (!sender->second) return not_seated();
  if (Verdict refusal = faults_.check(member, surroundings_.loop.now())) return refusal;
  try {
    // Controls that were on their way when the ticks stopped are nobody's mistake.
    if (ticks_run()) ticks_->helm.add(table_, *sender->second, std::move(control));
    return {};
  } catch (const BadValue& error) {
    return bad_argument(error.what());
  }
}

/// False if that is old news.
bool Room::hear_from(const Address& address) {
  if (roll_.is_outdated(address)) return false;
  if (table_.state().find(address.member) || ledger_.owes_leave_to(address.member)) roll_.note(address);
  return true;
}

void Room::link_dropped(const Address& from) {
  if (!hear_from(from)) return;
  absences_.add(table_, from.member, surroundings_.loop.now());
  work();
}

void Room::refresh(const Address& from) {
  if (!hear_from(from)) return;
  absences_.remove(from.member);
  const auto same = [&](const Job& job) { return job.kind == Kind::refresh && job.caller.from.member == from.member; };
  const auto waiting = std::ranges::find_if(jobs_, same);
  if (waiting == jobs_.end()) {
    jobs_.push_back({Kind::refresh, {from}});
  } else {
    waiting->caller.from = from;
  }
  work();
}

void Room::review_nodes() {
  const Millis now = surroundings_.loop.now();
  for (const MemberId id : roll_.stranded(surroundings_.exchange.map())) {
    // A node is found to be gone only some time after its players have lost their links.
    const Member* member = table_.state().find(id);
    if (!ticks_ && member && member->seat && member->online) clock_.set(table_.state().time, now);
    absences_.add(table_, id, now, true);
    timer_.start(surroundings_.loop, 0);
  }
}

void Room::end_ping() {
  if (!roll_.awaits_ping()) return;  // it was sent by an earlier room with this id
  roll_.end_ping();
  review_nodes();
  work();
}

void Room::stop() {
  stopping_ = true;
  work();
}

void Room::work() {
  net::Loop& loop = surroundings_.loop;
  while (!holding_) {
    review_clock();
    if (stopping_) return save_for_stop();
    if (roll_.awaits_ping()) return;
    if (const std::optional<Millis> until = roll_.waits_until(loop.now()))
      return timer_.start(loop, *until - loop.now());
    if (upgrade_is_due()) {
      begin_upgrade();
      continue;
    }
    const Millis began = Hogs::clock();
    net::Stopwatch stopwatch(loop);
    std::optional<Job> job = next_job();
    if (!job) return schedule();
    const Address payer = job->kind == Kind::chore ? Address() : job->caller.from;
    const bool may_change_seats =
        !ticks_run() || !(std::holds_alternative<Tick>(job->action) || std::holds_alternative<Act>(job->action));
    job->kind == Kind::look || job->kind == Kind::refresh ? show(*job) : run(std::move(*job));
    if (may_change_seats) report_vacancy();
    const net::Nanos taken = stopwatch.lap();  // a chore's too, so that it is not that of a request around it
    if (payer.member != 0) surroundings_.charges.add(payer, {.cpu_ns = taken});
    surroundings_.hogs.charge(table_, began);
  }
}

void Room::save_for_stop() {
  if (!broken_ && guard(Kind::chore, [this] { ledger_.seal(table_); })) write();
  const TableState& state = table_.state();
  if (!ledger_.is_settled() || std::exchange(stopped_, true) || broken_ || state.closed) return;
  const bool is_timed = state.phase == Phase::playing && (state.policy.turn_ms > 0 || !state.alarms.empty());
  if (!ledger_.journal().has_tail() && !(is_timed && surroundings_.settings.journal)) return;
  if (!roll_.awaits_ping()) table_.note_time(room_time());
  guard(Kind::chore, [this] { surroundings_.desk.write(ledger_.journal().checkpoint(table_)); });
}

/// Ticks have a wait of their own.
bool Room::clock_must_wait() const {
  return !ticks_ && table_.state().phase == Phase::playing && absences_.restart_wait(surroundings_.loop.now());
}

void Room::review_clock() {
  if (clock_must_wait()) {
    clock_.pause(surroundings_.loop.now());
  } else {
    clock_.resume(surroundings_.loop.now());
  }
  tell_drift();
}

void Room::report_vacancy() {
  const TableState& state = table_.state();
  const bool vacant = state.policy.listed && table_.free_seats() > 0 &&
                      (table_.info().is_world() ? !table_.is_deserted() : state.people_online() > 0);
  if (std::exchange(vacant_, vacant) != vacant) surroundings_.on_vacancy(*this, vacant);
  const bool shown = state.policy.listed && (state.people_online() > 0 || !table_.awaits_company());
  if (std::exchange(shown_, shown) != shown) surroundings_.on_listing(*this, shown);
}

std::optional<Job> Room::next_job() {
  if (std::optional<Input> chore = next_chore()) return Job{Kind::chore, {{chore->member}}, std::move(chore->action)};
  if (jobs_.empty() || roll_.awaits_ping()) return std::nullopt;
  Job job = std::move(jobs_.front());
  jobs_.pop_front();
  return job;
}

std::optional<Input> Room::next_chore() {
  const TableState& state = table_.state();
  if (state.closed || table_.is_deserted() || surroundings_.loop.now() < chores_resume_at_) return std::nullopt;
  std::optional<Action> action;
  if (!broken_) guard(Kind::chore, [&] { action = next_in_match(); });
  if (roll_.awaits_ping()) return std::nullopt;
  if (!broken_ && !action) {
    const Millis now = surroundings_.loop.now();
    if (auto input = absences_.next_input(table_, now)) return input;
    if (auto input = ready_timeouts_.next_input(table_, now, surroundings_.settings.ready_timeout_ms)) return input;
    if (ticks_) guard(Kind::chore, [&] { action = next_tick(); });
  }
  if (broken_) action = Close{"game_error"};
  return action ? std::optional(Input{.action = std::move(*action)}) : std::nullopt;
}

std::optional<Action> Room::next_in_match() {
  const TableState& state = table_.state();
  if (!state.alarms.empty() && state.alarms.front().due <= room_time()) return Ring{};
  if (ticks_) return std::nullopt;
  if (state.chairs.empty()) return std::nullopt;
  if (!bots_) bots_ = std::make_unique<Bots>(surroundings_.bots, client_, [this] { work(); });
  if (std::optional<Action> action = bots_->next_action(table_, room_time())) return action;
  for (Seat seat = 0; seat < std::ssize(state.chairs); ++seat) {
    const std::optional<Millis> deadline = state.deadline_of(state.chairs[seat]);
    if (deadline && *deadline <= room_time()) return clock_out_or_ping(seat, *deadline);
  }
  return std::nullopt;
}

/// Nobody may lose on time because their node has died, so that node has to answer first. The room takes no input
/// meanwhile, since its time could not go back past one.
std::optional<Action> Room::clock_out_or_ping(Seat seat, Millis deadline) {
  const Member* person = table_.state().person_in(seat);
  const std::optional<Address> address = person && person->online ? roll_.address_of(person->id) : std::nullopt;
  const bool is_remote = address && address->node != surroundings_.exchange.here().node;
  if (!is_remote || roll_.was_pinged_since(address->node, deadline)) return ClockOut{seat};
  roll_.begin_ping(address->node, room_time());
  surroundings_.ping(table_.state().room, *address);
  return std::nullopt;
}

std::optional<Action> Room::next_tick() {
  const Millis now = surroundings_.loop.now();
  const std::optional<Millis> due = ticks_->metronome.due(table_, ledger_.stored_time(table_));
  if (!due || *due > now) return std::nullopt;
  if (!ticks_run()) return Resume{};
  ticks_->metronome.beat(table_, now);
  Tick tick;
  tick.steps.push_back(ticks_->helm.take(table_));
  return tick;
}

/// In the loop's time.
std::optional<Millis> Room::next_due_in_match() const {
  if (ticks_) return ticks_->metronome.due(table_, ledger_.stored_time(table_));  // timers ring between ticks
  const TableState& state = table_.state();
  std::optional<Millis> due = bots_ ? bots_->next_due(table_) : std::nullopt;
  if (!state.alarms.empty()) due = sooner(due, state.alarms.front().due);
  for (const Chair& chair : state.chairs) due = sooner(due, state.deadline_of(chair));
  return sooner(due ? clock_.when(*due) : std::nullopt, absences_.restart_wait(surroundings_.loop.now()));
}

void Room::schedule() {
  const TableState& state = table_.state();
  if (state.closed || table_.is_deserted()) return surroundings_.remove(state.room);
  if (roll_.awaits_ping()) return timer_.stop();
  net::Loop& loop = surroundings_.loop;
  std::optional<Millis> due = sooner(sooner(absences_.next_expiry(), ready_timeouts_.next_due()), next_due_in_match());
  if (loop.now() < chores_resume_at_) due = chores_resume_at_;
  due ? timer_.start(loop, *due - loop.now()) : timer_.stop();
}

}  // namespace parlor::room
