// What a room does next, and when.
#include "room/room.h"

#include <algorithm>

#include "net/stopwatch.h"
#include "protocol/refusals.h"
#include "room/chat.h"

namespace parlor::room {

Room::Room(RoomContext& context, match::RoomState state, journal::Journal journal)
    : context_(context),
      state_(std::move(state)),
      writes_(std::move(journal), context.settings.journal ? &context.db.backend() : nullptr, context.loop),
      replicator_(state_),
      addresses_(context.messenger.clustered() ? MemberAddresses(context.sender, state_, context.loop.now())
                                               : MemberAddresses(context.sender)) {
  if (state_.info().tick_rate > 0) {
    const Millis wait_until = context.loop.now() + context.settings.restart_wait_ms;
    ticks_ = std::make_unique<Ticks>(TickClock(context.tick_lag, wait_until),
                                     ControlBuffer(context.bots, client_, state_.data().seats));
  }
  if (clock_must_wait()) clock_.pause(context.loop.now());
  timer_.start(context.loop, 0);
  if (state_.info().is_world()) report_vacancy();  // one that sleeps has no input to do it
}

bool Room::would_seat(MemberId member, const match::Join& join) const {
  const auto wants_seat = [](const Job& job) {
    const auto* other = std::get_if<match::Join>(&job.action);
    return (other && !other->watch) || std::holds_alternative<match::AddBot>(job.action);
  };
  const auto leaves = [](const Job& job) { return std::holds_alternative<match::Leave>(job.action); };
  if (stopping_) return false;
  const bool stays = state_.info().is_world() || std::ranges::count_if(jobs_, leaves) < state_.data().people_seated();
  return stays && std::ranges::count_if(jobs_, wants_seat) < state_.free_seats() && !state_.check({0, member, join});
}

bool Room::has_request_from_before(cluster::Revision revision) const {
  const auto is_older = [revision](const Job& job) { return job.is_request_from_before(revision); };
  return (!stopping_ && std::ranges::any_of(jobs_, is_older)) || writes_.owes_answer_from_before(revision);
}

void Room::request(Caller caller, match::Action action) {
  if (addresses_.is_outdated(caller.from)) return;  // its commit would fail, and others' with it
  if (std::holds_alternative<match::Join>(action))
    absences_.remove(caller.from.member);  // left over from an earlier stay
  const match::Member* sender = state_.rules()->has_bot() ? state_.data().find(caller.from.member) : nullptr;
  if (sender && sender->seat) client_ = caller.client;
  jobs_.push_back({Kind::request, std::move(caller), std::move(action), context_.messenger.map().revision});
  work();
}

void Room::impose(const std::vector<match::Input>& inputs, std::function<void(const Outcome&)> done) {
  for (const match::Input& input : inputs) jobs_.push_back({Kind::chore, {{input.member}}, input.action});
  jobs_.back().caller.on_outcome = std::move(done);
  work();
}

void Room::look(const SessionAddress& from) {
  jobs_.push_back({Kind::look, {from}});
  work();
}

void Room::chat(const SessionAddress& from, const std::string& text) {
  net::Cost cost;
  const Verdict refusal = room::chat(state_, replicator_, from.member, text, addresses_, cost);
  context_.charges.add(from, cost);
  if (!refusal) context_.chat_log.add(state_.data(), {state_.data().find(from.member)->who, text});
  context_.sender.answer(from, refusal ? Outcome::refusal(*refusal) : Outcome());
}

void Room::relay(MemberId member, const Signal& signal) const {
  const Millis began = SlowRooms::clock();
  const std::size_t receivers = room::relay(state_, member, signal, addresses_);
  if (const std::optional<SessionAddress> sender = addresses_.address_of(member))
    context_.charges.add(*sender, net::Cost::of_sending(signal.data.size(), receivers));
  context_.hogs.charge(state_, began);
}

void Room::steer(MemberId member, Control control) {
  Verdict refusal;
  if (!guard(Kind::request, [&] { refusal = take_control(member, std::move(control)); })) {
    failures_.blame(member, context_.loop.now());
    refusal = game_error();
  }
  if (refusal) addresses_.notify(member, make_notice(Topic::error, encode(*refusal)));
}

Verdict Room::take_control(MemberId member, Control control) {
  if (!ticks_) return state_.data().find(member) ? Refusal{"no_controls", "this game has no ticks"} : not_in_room();
  if (ticks_->seats.empty()) {
    for (const match::Member& present : state_.data().members) ticks_->seats.emplace(present.id, present.seat);
  }
  const auto sender = ticks_->seats.find(member);
  if (sender == ticks_->seats.end()) return not_in_room();
  if (!sender->second) return not_seated();
  if (Verdict refusal = failures_.check(member, context_.loop.now())) return refusal;
  try {
    // Controls that were on their way when the ticks stopped are nobody's mistake.
    if (ticks_run()) ticks_->controls.add(state_, *sender->second, std::move(control));
    return {};
  } catch (const BadValue& error) {
    return bad_argument(error.what());
  }
}

/// False if that is old news.
bool Room::hear_from(const SessionAddress& address) {
  if (addresses_.is_outdated(address)) return false;
  if (state_.data().find(address.member) || writes_.owes_leave_to(address.member)) addresses_.note(address);
  return true;
}

void Room::link_dropped(const SessionAddress& from) {
  if (!hear_from(from)) return;
  absences_.add(state_, from.member, context_.loop.now());
  work();
}

void Room::refresh(const SessionAddress& from) {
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
  const Millis now = context_.loop.now();
  for (const MemberId id : addresses_.stranded(context_.messenger.map())) {
    // A node is found to be gone only some time after its players have lost their links.
    const match::Member* member = state_.data().find(id);
    if (!ticks_ && member && member->seat && member->online) clock_.set(state_.data().time, now);
    absences_.add(state_, id, now, true);
    timer_.start(context_.loop, 0);
  }
}

void Room::end_ping() {
  if (!addresses_.awaits_ping()) return;  // it was sent by an earlier room with this id
  addresses_.end_ping();
  review_nodes();
  work();
}

void Room::stop() {
  stopping_ = true;
  work();
}

void Room::work() {
  net::Loop& loop = context_.loop;
  while (!holding_) {
    review_clock();
    if (stopping_) return save_for_stop();
    if (addresses_.awaits_ping()) return;
    if (const std::optional<Millis> until = addresses_.waits_until(loop.now()))
      return timer_.start(loop, *until - loop.now());
    if (upgrade_is_due()) {
      begin_upgrade();
      continue;
    }
    const Millis began = SlowRooms::clock();
    net::Stopwatch stopwatch(loop);
    std::optional<Job> job = next_job();
    if (!job) return schedule();
    const SessionAddress payer = job->kind == Kind::chore ? SessionAddress() : job->caller.from;
    const bool may_change_seats = !ticks_run() || !(std::holds_alternative<match::Tick>(job->action) ||
                                                    std::holds_alternative<match::Act>(job->action));
    job->kind == Kind::look || job->kind == Kind::refresh ? show(*job) : run(std::move(*job));
    if (may_change_seats) report_vacancy();
    const net::Nanos taken = stopwatch.lap();  // a chore's too, so that it is not that of a request around it
    if (payer.member != 0) context_.charges.add(payer, {.cpu_ns = taken});
    context_.hogs.charge(state_, began);
  }
}

void Room::save_for_stop() {
  if (!broken_ && guard(Kind::chore, [this] { writes_.seal(state_); })) write();
  const match::RoomData& data = state_.data();
  if (!writes_.is_settled() || std::exchange(stopped_, true) || broken_ || data.closed) return;
  const bool is_timed = data.phase == match::Phase::playing && (data.policy.turn_ms > 0 || !data.alarms.empty());
  if (!writes_.journal().has_tail() && !(is_timed && context_.settings.journal)) return;
  if (!addresses_.awaits_ping()) state_.note_time(room_time());
  guard(Kind::chore, [this] { context_.db.write(writes_.journal().checkpoint(state_)); });
}

/// Ticks have a wait of their own.
bool Room::clock_must_wait() const {
  return !ticks_ && state_.data().phase == match::Phase::playing && absences_.restart_wait(context_.loop.now());
}

void Room::review_clock() {
  if (clock_must_wait()) {
    clock_.pause(context_.loop.now());
  } else {
    clock_.resume(context_.loop.now());
  }
  tell_drift();
}

void Room::report_vacancy() {
  const match::RoomData& data = state_.data();
  const bool vacant = data.policy.listed && state_.free_seats() > 0 &&
                      (state_.info().is_world() ? !state_.is_deserted() : data.people_online() > 0);
  if (std::exchange(vacant_, vacant) != vacant) context_.on_vacancy(*this, vacant);
  const bool shown = data.policy.listed && (data.people_online() > 0 || !state_.awaits_company());
  if (std::exchange(shown_, shown) != shown) context_.on_listing(*this, shown);
}

std::optional<Job> Room::next_job() {
  if (std::optional<match::Input> chore = next_chore())
    return Job{Kind::chore, {{chore->member}}, std::move(chore->action)};
  if (jobs_.empty() || addresses_.awaits_ping()) return std::nullopt;
  Job job = std::move(jobs_.front());
  jobs_.pop_front();
  return job;
}

std::optional<match::Input> Room::next_chore() {
  const match::RoomData& data = state_.data();
  if (data.closed || state_.is_deserted() || context_.loop.now() < chores_resume_at_) return std::nullopt;
  std::optional<match::Action> action;
  if (!broken_) guard(Kind::chore, [&] { action = next_in_match(); });
  if (addresses_.awaits_ping()) return std::nullopt;
  if (!broken_ && !action) {
    const Millis now = context_.loop.now();
    if (auto input = absences_.next_input(state_, now)) return input;
    if (auto input = ready_timeouts_.next_input(state_, now, context_.settings.ready_timeout_ms)) return input;
    if (ticks_) guard(Kind::chore, [&] { action = next_tick(); });
  }
  if (broken_) action = match::Close{"game_error"};
  return action ? std::optional(match::Input{.action = std::move(*action)}) : std::nullopt;
}

std::optional<match::Action> Room::next_in_match() {
  const match::RoomData& data = state_.data();
  if (!data.alarms.empty() && data.alarms.front().due <= room_time()) return match::FireTimer{};
  if (ticks_) return std::nullopt;
  if (data.chairs.empty()) return std::nullopt;
  if (!bots_) bots_ = std::make_unique<Bots>(context_.bots, client_, [this] { work(); });
  if (std::optional<match::Action> action = bots_->next_action(state_, room_time())) return action;
  for (Seat seat = 0; seat < std::ssize(data.chairs); ++seat) {
    const std::optional<Millis> deadline = data.deadline_of(data.chairs[seat]);
    if (deadline && *deadline <= room_time()) return clock_out_or_ping(seat, *deadline);
  }
  return std::nullopt;
}

/// Nobody may lose on time because their node has died, so that node has to answer first. The room takes no input
/// meanwhile, since its time could not go back past one.
std::optional<match::Action> Room::clock_out_or_ping(Seat seat, Millis deadline) {
  const match::Member* person = state_.data().person_in(seat);
  const std::optional<SessionAddress> address =
      person && person->online ? addresses_.address_of(person->id) : std::nullopt;
  const bool is_remote = address && address->node != context_.messenger.here().node;
  if (!is_remote || addresses_.was_pinged_since(address->node, deadline)) return match::ClockOut{seat};
  addresses_.begin_ping(address->node, room_time());
  context_.ping(state_.data().room, *address);
  return std::nullopt;
}

std::optional<match::Action> Room::next_tick() {
  const Millis now = context_.loop.now();
  const std::optional<Millis> due = ticks_->clock_ticks.due(state_, writes_.stored_time(state_));
  if (!due || *due > now) return std::nullopt;
  if (!ticks_run()) return match::Resume{};
  ticks_->clock_ticks.beat(state_, now);
  match::Tick tick;
  tick.steps.push_back(ticks_->controls.take(state_));
  return tick;
}

/// In the loop's time.
std::optional<Millis> Room::next_due_in_match() const {
  if (ticks_) return ticks_->clock_ticks.due(state_, writes_.stored_time(state_));  // timers ring between ticks
  const match::RoomData& data = state_.data();
  std::optional<Millis> due = bots_ ? bots_->next_due(state_) : std::nullopt;
  if (!data.alarms.empty()) due = match::sooner(due, data.alarms.front().due);
  for (const match::SeatState& chair : data.chairs) due = match::sooner(due, data.deadline_of(chair));
  return match::sooner(due ? clock_.when(*due) : std::nullopt, absences_.restart_wait(context_.loop.now()));
}

void Room::schedule() {
  const match::RoomData& data = state_.data();
  if (data.closed || state_.is_deserted()) return context_.remove(data.room);
  if (addresses_.awaits_ping()) return timer_.stop();
  net::Loop& loop = context_.loop;
  std::optional<Millis> due =
      match::sooner(match::sooner(absences_.next_expiry(), ready_timeouts_.next_due()), next_due_in_match());
  if (loop.now() < chores_resume_at_) due = chores_resume_at_;
  due ? timer_.start(loop, *due - loop.now()) : timer_.stop();
}

}  // namespace parlor::room
