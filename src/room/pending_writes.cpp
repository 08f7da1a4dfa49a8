#include "room/pending_writes.h"

#include <algorithm>

#include "store/session_epochs.h"

namespace parlor::room {
namespace {

constexpr std::size_t max_saved_bytes = 4 << 20;
constexpr Millis save_interval_ms = 10'000;  // while ticks run; it bounds the replay after a crash
constexpr Millis tick_run_ms = 125;          // half of what a room may run ahead; the write has the other half

Data save(const match::RoomState& state) {
  Data saved = state.save();
  if (saved.size() > max_saved_bytes) throw std::length_error("its state is above 4 MiB");
  return saved;
}

/// Adds what makes the request take effect once.
store::Work with_proof(store::Work change, Caller& caller, const Outcome& result) {
  if (!caller.receipt && caller.from.node == 0 && caller.party.empty()) return change;
  return [change = std::move(change), from = caller.from, call = caller.call, party = caller.party,
          receipt = std::move(caller.receipt), outcome = encode(result)](store::Sql& sql) {
    if (from.node != 0) store::note_room_call(sql, static_cast<std::int64_t>(from.member), from.epoch, call, outcome);
    for (const auto& [member, node, epoch] : party) {
      if (node != 0) store::expect_session_epoch(sql, static_cast<std::int64_t>(member), epoch);
    }
    change(sql);
    if (receipt) store::put_session(sql, *receipt, outcome);
  };
}

}  // namespace

struct PendingWrites::Entry {
  match::Input input;
  Millis time;  // the room's, after the input
  std::optional<Data> saved_state;
  store::Work write;
  std::optional<HeldReply> reply;
};

struct PendingWrites::UndoLog {
  std::optional<Data> saved_state;  // none before a Close, which must work even for a game that cannot be saved
  Millis saved_time;
  Millis stored_time;
  journal::Journal stored_journal;
  std::vector<match::Input> stored{};
  std::vector<Entry> unstored{};
  std::size_t being_written = 0;  // the first of those
  journal::Journal written_journal{};
  std::optional<match::Input> tick_run{};
  std::int64_t tick_bytes = 0;  // that nobody has been charged for
};

PendingWrites::PendingWrites(journal::Journal journal, store::Backend* database, const net::Loop& clock)
    : journal_(std::move(journal)), database_(database), clock_(clock) {}

PendingWrites::~PendingWrites() = default;

void PendingWrites::prepare(const match::RoomState& state, const match::Input& input) {
  const bool closing = std::holds_alternative<match::Close>(input.action);
  if (!trail_) {
    trail_ = std::make_unique<UndoLog>(closing ? std::nullopt : std::optional(save(state)), state.data().time,
                                       state.data().time, journal_);
  }
  if (closing) return trail_->tick_run.reset();
  if (!std::holds_alternative<match::Tick>(input.action)) seal(state);
}

void PendingWrites::enter(const match::RoomState& state, match::Input input, const match::Effects& effects,
                          std::optional<HeldReply> reply) {
  auto* tick = std::get_if<match::Tick>(&input.action);
  if (!tick) return add_entry(state, input, effects, std::move(reply));

  std::optional<match::Input>& run = trail_->tick_run;
  if (!run) run = {.time = input.time, .action = match::Tick{}};
  std::ranges::move(tick->steps, std::back_inserter(std::get<match::Tick>(run->action).steps));
  if (!reply && state.data().time - run->time < tick_run_ms) return;
  add_entry(state, *run, effects, std::move(reply));
  run.reset();
}

void PendingWrites::seal(const match::RoomState& state) {
  if (!trail_ || !trail_->tick_run) return;
  match::Effects effects;
  effects.match_changed = true;
  add_entry(state, *trail_->tick_run, effects, std::nullopt);
  trail_->tick_run.reset();
}

void PendingWrites::add_entry(const match::RoomState& state, match::Input& input, const match::Effects& effects,
                              std::optional<HeldReply> reply) {
  std::optional<Data> saved_state;
  if (state.ticking() && state.data().time - trail_->saved_time >= save_interval_ms) saved_state = save(state);
  store::Work write;
  if (database_) {
    journal::Journal::Write change =
        journal_.record({state, input, effects, clock_.unix_time(), saved_state ? &*saved_state : nullptr}, *database_);
    write = std::move(change.work);
    if (reply) {
      reply->cost = change.count.cost();
      write = with_proof(std::move(write), reply->job.caller, reply->outcome);
    } else {
      trail_->tick_bytes += change.count.growth;
    }
  }

  if (saved_state) trail_->saved_time = state.data().time;
  trail_->unstored.push_back(
      {std::move(input), state.data().time, std::move(saved_state), std::move(write), std::move(reply)});
}

void PendingWrites::restore(match::RoomState& state) const {
  state.reopen();
  if (!trail_ || !trail_->saved_state) return;
  match::RoomState restored(state.rules(), trail_->saved_state->node());
  for (const match::Input& input : trail_->stored) restored.apply(input);
  for (const Entry& entry : trail_->unstored) restored.apply(entry.input);
  if (trail_->tick_run) restored.apply(*trail_->tick_run);
  state = std::move(restored);
}

bool PendingWrites::can_write() const { return trail_ && trail_->being_written == 0 && !trail_->unstored.empty(); }

bool PendingWrites::owes_anything() const {
  return std::ranges::any_of(trail_->unstored, [](const Entry& entry) { return entry.reply.has_value(); });
}

bool PendingWrites::owes_leave_to(MemberId member) const {
  const auto dismisses = [member](const replication::Delivery& delivery) {
    return delivery.member == member && delivery.notice->topic == Topic::left;
  };
  return trail_ && std::ranges::any_of(trail_->unstored, [&](const Entry& entry) {
           return entry.reply && std::ranges::any_of(entry.reply->deliveries, dismisses);
         });
}

bool PendingWrites::owes_answer_from_before(cluster::Revision revision) const {
  return trail_ && std::ranges::any_of(trail_->unstored, [revision](const Entry& entry) {
           return entry.reply && entry.reply->job.is_request_from_before(revision);
         });
}

store::Work PendingWrites::begin_write() {
  trail_->being_written = trail_->unstored.size();
  trail_->written_journal = journal_;
  if (trail_->being_written == 1) return std::move(trail_->unstored.front().write);
  std::vector<store::Work> writes;
  for (Entry& entry : trail_->unstored) writes.push_back(std::move(entry.write));
  return [writes = std::move(writes)](store::Sql& sql) {
    for (const store::Work& write : writes) write(sql);
  };
}

std::vector<HeldReply> PendingWrites::end_write(bool stored) {
  UndoLog& trail = *trail_;
  const std::size_t written = std::exchange(trail.being_written, 0);
  const std::span<Entry> ended(trail.unstored.data(), stored ? written : trail.unstored.size());
  std::vector<HeldReply> replies;
  for (Entry& entry : ended) {
    if (entry.reply) replies.push_back(std::move(*entry.reply));
    if (!stored) continue;
    trail.stored_time = entry.time;
    trail.stored.push_back(std::move(entry.input));
    if (entry.saved_state) trail.saved_state = std::move(entry.saved_state), trail.stored.clear();
  }
  trail.unstored.erase(trail.unstored.begin(), trail.unstored.begin() + std::ssize(ended));
  if (stored) {
    trail.stored_journal = std::move(trail.written_journal);
  } else {
    journal_ = trail.stored_journal;
    trail.saved_time = std::min(trail.saved_time, trail.stored_time);
    trail.tick_run.reset();
  }
  return replies;
}

std::int64_t PendingWrites::take_tick_bytes() {
  constexpr std::int64_t worth_a_letter = 4 << 10;
  return trail_ && trail_->tick_bytes >= worth_a_letter ? std::exchange(trail_->tick_bytes, 0) : 0;
}

void PendingWrites::rest(const match::RoomState& state) {
  if (is_settled() && !state.ticking()) trail_.reset();
}

void PendingWrites::start_afresh(journal::Journal journal) {
  journal_ = std::move(journal);
  trail_.reset();
}

bool PendingWrites::is_settled() const { return !trail_ || (trail_->unstored.empty() && !trail_->tick_run); }

Millis PendingWrites::stored_time(const match::RoomState& state) const {
  return trail_ ? trail_->stored_time : state.data().time;
}

}  // namespace parlor::room
