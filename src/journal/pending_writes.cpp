#include "journal/pending_writes.h"

#include <algorithm>

#include "base/assert.h"
#include "store/tables/session_epochs.h"

namespace parlor::journal {
namespace {

constexpr std::size_t max_saved_bytes = 4 << 20;
constexpr Millis save_interval_ms = 10'000;  // While ticks run, this bounds the replay after a crash.

match::SavedState copy_within_limit(const match::RoomState& state) {
  match::SavedState saved = state.copy();
  std::size_t bytes = saved.match.size();
  for (const match::SeatState& chair : saved.table.chairs) bytes += chair.data.size();
  if (bytes > max_saved_bytes) throw std::length_error("its state is above 4 MiB");
  return saved;
}

std::vector<std::int64_t> stays_ended_by(const Change& change, const match::RoomState& state) {
  std::vector<std::int64_t> stays;
  for (const Change::SeatData& data : change.seat_data) {
    if (data.reason) stays.push_back(data.stay);
  }
  if (!change.ends_all_stays) return stays;
  for (const match::SeatState& chair : state.data().chairs) {
    if (chair.stay != 0) stays.push_back(chair.stay);
  }
  return stays;
}

/// Adds what makes the request take effect once: its session's receipt, and a check of each session's epoch.
store::Work with_receipt(Change&& change, Caller& caller, const Outcome& result) {
  if (!caller.receipt && caller.from.epoch == 0 && caller.party.empty()) return std::move(change);
  return [change = std::move(change), from = caller.from, call = caller.call, party = caller.party,
          receipt = std::move(caller.receipt), outcome = encode(result)](store::Sql& sql) {
    if (from.epoch != 0) store::note_room_call(sql, static_cast<std::int64_t>(from.member), from.epoch, call, outcome);
    for (const auto& [member, node, epoch, form] : party) {
      if (epoch != 0) store::expect_session_epoch(sql, static_cast<std::int64_t>(member), epoch);
    }
    change(sql);
    if (receipt) store::put_session(sql, *receipt, outcome);
  };
}

}  // namespace

struct PendingWrites::Entry {
  Data input;
  Millis time;  // This is the room's time after the input.
  Boxed<match::SavedState> saved_state;
  store::Work write;
  std::optional<HeldReply> reply;
  std::vector<HeldReply> replies_behind{};
};

/// An earlier save of the state, and the inputs since.
struct PendingWrites::UndoLog {
  Boxed<match::SavedState>
      saved_state;  // There is none before a Close, which must work for a game that cannot be saved.
  Millis saved_time;
  Millis stored_time;
  Journal stored_journal;
  std::string stored_inputs{};  // They are encoded, one after another, since ticks would otherwise fill the heap.
  std::size_t stored_count = 0;
  std::vector<Entry> unstored{};
  std::size_t being_written = 0;  // So many of the first unstored entries are in the write that is under way.
  Journal written_journal{};
  Boxed<match::Input> tick_run{};
  boost::container::flat_set<Seat> changed_data{};  // The ticks of that run have changed these seats' data.
  std::int64_t tick_bytes = 0;                      // Nobody has been charged for these yet.
  std::size_t newcomers = 0;                        // So many are in the unstored entries.
};

PendingWrites::PendingWrites(const JournalContext& context, Journal journal)
    : context_(context), journal_(std::move(journal)) {}

PendingWrites::~PendingWrites() = default;

void PendingWrites::prepare(const match::RoomState& state, const match::Input& input) {
  const auto* close = std::get_if<match::Close>(&input.action);
  if (!log_) {
    Boxed<match::SavedState> saved;
    if (!close) saved.emplace(copy_within_limit(state));
    log_ = std::make_unique<UndoLog>(UndoLog{std::move(saved), state.data().time, state.data().time, journal_});
  }
  // A broken game cannot be asked for what its last ticks have changed. Any other room keeps them, as players saw them.
  if (close && close->reason == "game_error") return log_->tick_run.reset();
  if (!std::holds_alternative<match::Tick>(input.action)) end_tick_run(state);
}

void PendingWrites::add(const match::RoomState& state, match::Input input, const match::Effects& effects,
                        std::optional<HeldReply> reply) {
  PARLOR_ASSERT(log_ != nullptr);
  auto* tick = std::get_if<match::Tick>(&input.action);
  if (!tick) return add_entry(state, input, effects, std::move(reply));

  Boxed<match::Input>& run = log_->tick_run;
  if (!run) run.emplace({.time = input.time, .action = match::Tick{}});
  std::ranges::move(tick->steps, std::back_inserter(std::get<match::Tick>(run->action).steps));
  log_->changed_data.insert(effects.changed_data.begin(), effects.changed_data.end());
  if (!reply && state.data().time - run->time < tick_run_ms) return;
  add_tick_run(state, effects, std::move(reply));
}

void PendingWrites::end_tick_run(const match::RoomState& state) {
  if (!log_ || !log_->tick_run) return;
  match::Effects effects;
  effects.match_changed = true;
  add_tick_run(state, std::move(effects), std::nullopt);
}

/// `effects` are those of the run's last tick.
void PendingWrites::add_tick_run(const match::RoomState& state, match::Effects effects,
                                 std::optional<HeldReply> reply) {
  effects.changed_data = log_->changed_data;
  add_entry(state, *log_->tick_run, effects, std::move(reply));
  log_->tick_run.reset();
  log_->changed_data.clear();
}

void PendingWrites::add_entry(const match::RoomState& state, const match::Input& input, const match::Effects& effects,
                              std::optional<HeldReply> reply) {
  const Millis time = state.data().time;
  Boxed<match::SavedState> saved_state;
  if (state.ticking() && time - log_->saved_time >= save_interval_ms) saved_state.emplace(copy_within_limit(state));
  Data encoded = encode(input);

  store::Work write;
  if (context_.is_enabled) {
    Change change = journal_.record(context_, {state, input, encoded, effects, saved_state ? &*saved_state : nullptr});
    if (reply) {
      if (effects.frame) log_->tick_bytes += change.count.growth;
      reply->cost = change.count.cost();
      reply->has_announcements = !change.announcements.empty();
      reply->ended_stays = stays_ended_by(change, state);
      if (change.result_task) reply->result_task = change.result_task->task.id;
      write = with_receipt(std::move(change), reply->caller, reply->outcome);
    } else {
      log_->tick_bytes += change.count.growth;
      write = std::move(change);
    }
  }
  if (saved_state) log_->saved_time = time;
  if (reply) log_->newcomers += reply->newcomers.size();
  log_->unstored.push_back({std::move(encoded), time, std::move(saved_state), std::move(write), std::move(reply)});
}

void PendingWrites::restore(match::RoomState& state) const {
  state.reopen();
  if (!log_ || !log_->saved_state) return;
  match::RoomState restored(state.rules(), *log_->saved_state);
  for (Cursor inputs(log_->stored_inputs, log_->stored_count); inputs;)
    restored.apply(decode<match::Input>(inputs.next()));
  for (const Entry& entry : log_->unstored) restored.apply(decode<match::Input>(entry.input.node()));
  if (log_->tick_run) restored.apply(*log_->tick_run);
  state = std::move(restored);
}

bool PendingWrites::hold_for_newcomer(MemberId member, const NoticePtr& notice) {
  if (!log_ || log_->newcomers == 0) return false;
  for (Entry& entry : log_->unstored) {
    if (!entry.reply || std::ranges::count(entry.reply->newcomers, member) == 0) continue;
    entry.reply->deliveries.push_back({member, notice});
    return true;
  }
  return false;
}

void PendingWrites::hold_behind(HeldReply reply) {
  PARLOR_ASSERT(log_ && !log_->unstored.empty());
  log_->unstored.back().replies_behind.push_back(std::move(reply));
}

bool PendingWrites::holds_reply(const std::function<bool(const HeldReply&)>& fits) const {
  return log_ &&
         std::ranges::any_of(log_->unstored, [&](const Entry& entry) { return entry.reply && fits(*entry.reply); });
}

bool PendingWrites::holds_any_reply() const {
  return holds_reply([](const HeldReply&) { return true; });
}

bool PendingWrites::holds_departure_of(MemberId member) const {
  const auto is_departure = [member](const replication::Delivery& delivery) {
    return delivery.member == member && delivery.notice->topic == Topic::left;
  };
  return holds_reply([&](const HeldReply& reply) { return std::ranges::any_of(reply.deliveries, is_departure); });
}

bool PendingWrites::holds_request_from_before(cluster::Revision revision) const {
  return holds_reply(
      [revision](const HeldReply& reply) { return reply.request_revision && *reply.request_revision < revision; });
}

bool PendingWrites::can_write() const { return log_ && log_->being_written == 0 && !log_->unstored.empty(); }

store::Work PendingWrites::begin_write() {
  PARLOR_ASSERT(can_write());
  log_->being_written = log_->unstored.size();
  log_->written_journal = journal_;
  if (log_->being_written == 1) return std::move(log_->unstored.front().write);

  std::vector<store::Work> writes;
  for (Entry& entry : log_->unstored) writes.push_back(std::move(entry.write));
  return [writes = std::move(writes)](store::Sql& sql) {
    for (const store::Work& write : writes) write(sql);
  };
}

std::vector<HeldReply> PendingWrites::end_write(bool stored) {
  PARLOR_ASSERT(log_ && log_->being_written > 0);
  UndoLog& log = *log_;
  const std::size_t written = std::exchange(log.being_written, 0);
  const std::span<Entry> ended(log.unstored.data(), stored ? written : log.unstored.size());

  std::vector<HeldReply> replies;
  for (Entry& entry : ended) {
    if (entry.reply) {
      log.newcomers -= entry.reply->newcomers.size();
      replies.push_back(std::move(*entry.reply));
    }
    std::ranges::move(entry.replies_behind, std::back_inserter(replies));
    if (!stored) continue;
    log.stored_time = entry.time;
    log.stored_inputs += entry.input.encoded();
    ++log.stored_count;
    if (entry.saved_state) {
      log.saved_state = std::move(entry.saved_state);
      log.stored_inputs.clear();
      log.stored_count = 0;
    }
  }
  log.unstored.erase(log.unstored.begin(), log.unstored.begin() + std::ssize(ended));

  if (stored) {
    log.stored_journal = std::move(log.written_journal);
  } else {
    journal_ = log.stored_journal;
    log.saved_time = std::min(log.saved_time, log.stored_time);
    log.tick_run.reset();
  }
  return replies;
}

std::int64_t PendingWrites::take_tick_bytes() {
  constexpr std::int64_t worth_a_message = 4 << 10;
  return log_ && log_->tick_bytes >= worth_a_message ? std::exchange(log_->tick_bytes, 0) : 0;
}

void PendingWrites::drop_undo_log(const match::RoomState& state) {
  if (is_all_stored() && !state.ticking()) log_.reset();
}

bool PendingWrites::is_all_stored() const { return !log_ || (log_->unstored.empty() && !log_->tick_run); }

Millis PendingWrites::stored_time(const match::RoomState& state) const {
  return log_ ? log_->stored_time : state.data().time;
}

Journal& PendingWrites::journal() {
  PARLOR_ASSERT(is_all_stored());
  return journal_;
}

void PendingWrites::start_afresh(Journal journal) {
  PARLOR_ASSERT(is_all_stored());
  journal_ = std::move(journal);
  log_.reset();
}

}  // namespace parlor::journal
