// What a room does next, and when.
#include "room/room.h"

#include <algorithm>

#include "base/assert.h"
#include "net/stopwatch.h"
#include "protocol/refusals.h"
#include "room/chat.h"

namespace parlor::room {

Room::Scope::Scope(RoomContext& context) : context_(context) {
  context.loop.assert_in_loop_thread();
  PARLOR_ASSERT(!context.is_in_room);
  context.is_in_room = true;
}

Room::Scope::~Scope() {
  // A link would catch the exception and go on, but the room may be half changed. A restart recovers it.
  PARLOR_ASSERT(std::uncaught_exceptions() == 0);
  context_.is_in_room = false;
}

Room::Room(RoomContext& context, match::RoomState state, journal::Journal journal)
    : core_{.context = context,
            .state = std::move(state),
            .writes = {context.journal, std::move(journal)},
            .addresses = {},
            .absences = Absences(context.settings),
            .timer = net::Timer([this] { work(); })} {
  for (const match::Member& member : data().members) core_.absences.add(core_.state, member.id, core_.now(), true);
  pacer_ = Pacer::make(core_);
  core_.wake();
  // Other rooms report this with their first input, but an empty world gets none.
  if (core_.state.is_persistent()) report_vacancy();
}

int Room::open_seats() const {
  const auto wants_seat = [](const Job& job) {
    const auto* other = std::get_if<match::Join>(&job.action);
    return (other && !other->watch) || std::holds_alternative<match::AddBot>(job.action);
  };
  const auto leaves = [](const Job& job) { return std::holds_alternative<match::Leave>(job.action); };
  const bool stays_open = state().is_persistent() || !reservations_.empty() ||
                          std::ranges::count_if(jobs_, leaves) < data().people_seated();
  if (stopping_ || !stays_open) return 0;
  const int promised = static_cast<int>(std::ranges::count_if(jobs_, wants_seat)) + reservations_.seat_count();
  return std::max(state().free_seats() - promised, 0);
}

bool Room::would_seat(MemberId member, const match::Join& join) const {
  return open_seats() > 0 && !state().check({0, member, join});
}

bool Room::has_request_from_before(cluster::Revision revision) const {
  const auto is_older = [revision](const Job& job) { return job.kind == Kind::request && job.revision < revision; };
  return (!stopping_ && std::ranges::any_of(jobs_, is_older)) || reservations_.has_request_from_before(revision) ||
         core_.writes.holds_request_from_before(revision);
}

void Room::request(journal::Caller caller, match::Action action) {
  if (core_.addresses.is_outdated(caller.from)) return;  // Its commit would fail, and others' with it.
  // An absence may be left over from an earlier stay.
  if (std::holds_alternative<match::Join>(action)) core_.absences.remove(caller.from.member);
  const match::Member* sender = state().rules()->has_bot() ? data().find(caller.from.member) : nullptr;
  if (sender && sender->seat) core_.client = caller.client;
  jobs_.push_back({Kind::request, std::move(caller), std::move(action), context().messenger.map().revision});
  work();
}

void Room::apply_for_operator(const std::vector<match::Input>& inputs, std::function<void(const Outcome&)> done) {
  for (const match::Input& input : inputs) jobs_.push_back({Kind::internal, {{input.member}}, input.action});
  jobs_.back().caller.on_outcome = std::move(done);
  work();
}

void Room::request_as(MemberId member, match::Action action, std::function<void(const Outcome&)> done) {
  // The address has no epoch, so nothing is stored as the last call of the member's session.
  journal::Caller caller{.from = {member}, .on_outcome = std::move(done)};
  jobs_.push_back({Kind::request, std::move(caller), std::move(action), context().messenger.map().revision});
  work();
}

void Room::look(const SessionAddress& from) {
  jobs_.push_back({Kind::look, {from}});
  work();
}

void Room::chat(const SessionAddress& from, const std::string& text) {
  const Scope scope(context());
  const Verdict refusal = room::chat(core_, *replicator_, from, text);
  context().sender.answer(from, refusal ? Outcome::refusal(*refusal) : Outcome());
}

void Room::relay(MemberId member, const Signal& signal) {
  const Scope scope(context());
  const Millis began = SlowRooms::clock();
  room::relay(core_, member, signal);
  context().slow_rooms.charge(state(), began);
}

void Room::steer(MemberId member, Control control) {
  const Scope scope(context());
  Verdict refusal;
  if (!guard(Kind::request, [&] { refusal = pacer_->take_control(member, std::move(control)); })) {
    core_.failures.blame(member, core_.now());
    refusal = game_error();
  }
  if (refusal) core_.notify(member, make_notice(Topic::error, encode(*refusal)));
}

void Room::notify_frames(MemberId member, FrameNotify notify) {
  const Scope scope(context());
  const match::Member* sender = data().find(member);
  const Verdict refusal = sender ? pacer_->take_frame_notify(*sender, std::move(notify)) : not_in_room();
  if (refusal) core_.notify(member, make_notice(Topic::error, encode(*refusal)));
}

void Room::call_frames(const SessionAddress& from, const FrameCall& call) {
  const Scope scope(context());
  const match::Member* sender = data().find(from.member);
  const Verdict refusal = sender ? pacer_->take_frame_call(*sender, from, call) : not_in_room();
  if (refusal) context().sender.answer(from, Outcome::refusal(*refusal));
}

/// Returns false if the session has been heard from since.
bool Room::note_address(const SessionAddress& address) {
  if (core_.addresses.is_outdated(address)) return false;
  if (data().find(address.member) || core_.writes.holds_departure_of(address.member)) core_.addresses.note(address);
  return true;
}

void Room::link_dropped(const SessionAddress& from) {
  if (!note_address(from)) return;
  core_.absences.add(state(), from.member, core_.now());
  work();
}

void Room::refresh(const SessionAddress& from) {
  if (!note_address(from)) return;
  if (data().find(from.member)) note_forms({from});
  core_.absences.remove(from.member);
  const auto is_same = [&](const Job& job) {
    return job.kind == Kind::refresh && job.caller.from.member == from.member;
  };
  const auto waiting = std::ranges::find_if(jobs_, is_same);
  if (waiting == jobs_.end()) {
    jobs_.push_back({Kind::refresh, {from}});
  } else {
    waiting->caller.from = from;
  }
  work();
}

void Room::drop_stranded_members() {
  for (const MemberId id : core_.addresses.stranded(context().messenger.map())) {
    if (const match::Member* member = data().find(id)) pacer_->on_node_lost(*member);
    core_.absences.add(state(), id, core_.now(), true);
    core_.wake();
  }
}

void Room::end_ping() {
  if (!pacer_->end_ping()) return;  // An earlier room with this id has sent it.
  drop_stranded_members();
  work();
}

/// A session whose request is dropped here sends it again, to wherever the room has gone.
void Room::stop() {
  stopping_ = true;
  reservations_.cancel_all({});
  work();
}

void Room::work() {
  const Scope scope(context());
  while (!awaits_commit_) {
    pacer_->update();
    if (stopping_) return save_for_stop();
    if (pacer_->is_waiting()) return;
    if (const std::optional<Millis> until = core_.addresses.waits_until(core_.now()))
      return core_.timer.start(context().loop, *until - core_.now());
    if (upgrade_is_due()) {
      begin_upgrade();
      continue;
    }

    const Millis began = SlowRooms::clock();
    net::Stopwatch stopwatch(context().loop);
    std::optional<Job> job = next_job();
    if (!job) return schedule();
    const SessionAddress payer = job->kind == Kind::internal ? SessionAddress() : job->caller.from;
    do_job(std::move(*job));

    // An internal input is timed too, so that its time is not charged to a request around it.
    const net::Nanos taken = stopwatch.lap();
    if (payer.member != 0) context().costs.add(payer, {.cpu_ns = taken});
    context().slow_rooms.charge(state(), began);
  }
}

void Room::do_job(Job job) {
  if (job.kind == Kind::request || job.kind == Kind::internal) return run(std::move(job));
  show(job);
  report_vacancy();  // A recovered room whose members all come back may have had no input yet.
}

std::optional<Room::Job> Room::next_job() {
  if (!reservations_.empty()) {
    std::optional<Reservations::Request> ready = reservations_.take_ready(core_);
    if (ready) return Job{Kind::request, std::move(ready->caller), std::move(ready->action), ready->revision, true};
    report_vacancy();
  }
  if (std::optional<match::Input> input = next_internal_input())
    return Job{Kind::internal, {{input->member}}, std::move(input->action)};
  if (jobs_.empty() || pacer_->is_waiting()) return std::nullopt;
  Job job = std::move(jobs_.front());
  jobs_.pop_front();
  return job;
}

/// These inputs are not queued, but worked out afresh from the state, so a state that has gone back needs no repair.
std::optional<match::Input> Room::next_internal_input() {
  if (data().closed || core_.now() < retry_at_) return std::nullopt;
  if (state().is_deserted()) {  // It was kept open for a newcomer, who may not have come.
    if (!is_unwanted() || !core_.writes.is_room_stored()) return std::nullopt;
    return match::Input{.action = match::Close{"room_closed"}};
  }
  if (!broken_ && !data().alarms.empty() && data().alarms.front().due <= pacer_->room_time())
    return match::Input{.action = match::FireTimer{}};

  std::optional<match::Action> action;
  if (!broken_) guard(Kind::internal, [&] { action = pacer_->overdue_action(); });
  if (pacer_->is_waiting()) return std::nullopt;
  if (!broken_ && !action) {
    if (auto input = core_.absences.next_input(state(), core_.now())) return input;
    if (auto input = ready_timeouts_.next_input(state(), core_.now(), context().settings.ready_timeout_ms))
      return input;
    guard(Kind::internal, [&] { action = pacer_->next_action(); });
  }
  if (broken_) action = match::Close{"game_error"};
  if (!action) return std::nullopt;
  return match::Input{.action = std::move(*action)};
}

void Room::schedule() {
  if (data().closed || (is_unwanted() && !core_.writes.is_room_stored())) {
    reservations_.cancel_all(no_such_room());
    return context().owner.remove(data().room);
  }
  std::optional<Millis> due;
  if (!state().is_deserted())
    due = match::sooner(match::sooner(core_.absences.next_expiry(), ready_timeouts_.next_due()), pacer_->next_due());
  if (core_.now() < retry_at_) due = retry_at_;
  if (!due || pacer_->is_waiting()) return core_.timer.stop();
  core_.timer.start(context().loop, *due - core_.now());
}

void Room::save_for_stop() {
  if (!broken_ && guard(Kind::internal, [this] { core_.writes.end_tick_run(state()); })) write();
  if (!core_.writes.is_all_stored() || stopped_) return;
  stopped_ = true;
  if (broken_ || data().closed || !context().settings.journal) return;

  // A snapshot lets running clocks keep the time that they have used.
  const bool has_clocks =
      data().phase == match::Phase::playing && (data().policy.turn_ms > 0 || !data().alarms.empty());
  if (!core_.writes.journal().has_inputs_after_snapshot() && !has_clocks && !state().runs_frames()) return;
  if (!pacer_->is_waiting()) core_.state.note_time(pacer_->room_time());
  guard(Kind::internal, [this] { context().db.write(core_.writes.journal().checkpoint(context().journal, state())); });
}

Vacancy Room::vacancy() const {
  const bool is_alive = state().is_persistent() || data().people_online() > 0 || !reservations_.empty();
  if (!is_alive || state().free_seats() == 0 || data().is_locked()) return Vacancy::none;
  const bool is_from_queue = data().matchmade && !data().policy.has_owner && state().info().has_matches();
  if (is_from_queue && data().phase == match::Phase::playing) return Vacancy::for_queue;
  return data().policy.listed && !reservations_.are_for_group() ? Vacancy::for_anyone : Vacancy::none;
}

void Room::withdraw_vacancy() {
  if (vacancy_ != Vacancy::none) context().owner.set_vacancy(*this, std::exchange(vacancy_, Vacancy::none), false);
}

void Room::report_vacancy() {
  if (const Vacancy current = vacancy(); current != vacancy_) {
    withdraw_vacancy();
    vacancy_ = current;
    if (current != Vacancy::none) context().owner.set_vacancy(*this, current, true);
  }

  const bool listed = data().policy.listed && (data().people_online() > 0 || !state().awaits_company());
  if (std::exchange(listed_, listed) != listed) context().owner.set_listing(*this, listed);
}

}  // namespace parlor::room
