#include "room/ledger.h"

#include <algorithm>

#include "store/stint_table.h"

namespace parlor::room {
namespace {

constexpr std::size_t max_saved_bytes = 4 << 20;
constexpr Millis save_interval_ms = 10'000;  // while ticks run; it bounds the replay after a crash
constexpr Millis tick_run_ms = 125;          // half of what a room may run ahead; the write has the other half

Data save(const Table& table) {
  Data saved = table.save();
  if (saved.size() > max_saved_bytes) throw std::length_error("its state is above 4 MiB");
  return saved;
}

/// Adds what makes the request take effect once.
store::Work with_proof(store::Work change, Caller& caller, const Outcome& result) {
  if (!caller.receipt && caller.from.node == 0 && caller.party.empty()) return change;
  return [change = std::move(change), from = caller.from, call = caller.call, party = caller.party,
          receipt = std::move(caller.receipt), outcome = encode(result)](store::Sql& sql) {
    if (from.node != 0) store::note_room_call(sql, static_cast<std::int64_t>(from.member), from.stint, call, outcome);
    for (const auto& [member, node, stint] : party) {
      if (node != 0) store::expect_stint(sql, static_cast<std::int64_t>(member), stint);
    }
    change(sql);
    if (receipt) store::put_session(sql, *receipt, outcome);
  };
}

}  // namespace

struct Ledger::Entry {
  Input input;
  Millis time;  // the room's, after the input
  std::optional<Data> saved_table;
  store::Work write;
  std::optional<Pledge> pledge;
};

struct Ledger::Trail {
  std::optional<Data> saved_table;  // none before a Close, which must work even for a game that cannot be saved
  Millis saved_time;
  Millis stored_time;
  Journal stored_journal;
  std::vector<Input> stored{};
  std::vector<Entry> unstored{};
  std::size_t being_written = 0;  // the first of those
  Journal written_journal{};
  std::optional<Input> tick_run{};
  std::int64_t tick_bytes = 0;  // that nobody has been charged for
};

Ledger::Ledger(Journal journal, store::Backend* database, const net::Loop& clock)
    : journal_(std::move(journal)), database_(database), clock_(clock) {}

Ledger::~Ledger() = default;

void Ledger::prepare(const Table& table, const Input& input) {
  const bool closing = std::holds_alternative<Close>(input.action);
  if (!trail_) {
    trail_ = std::make_unique<Trail>(closing ? std::nullopt : std::optional(save(table)), table.state().time,
                                     table.state().time, journal_);
  }
  if (closing) return trail_->tick_run.reset();
  if (!std::holds_alternative<Tick>(input.action)) seal(table);
}

void Ledger::enter(const Table& table, Input input, const Effects& effects, std::optional<Pledge> pledge) {
  auto* tick = std::get_if<Tick>(&input.action);
  if (!tick) return add_entry(table, input, effects, std::move(pledge));

  std::optional<Input>& run = trail_->tick_run;
  if (!run) run = {.time = input.time, .action = Tick{}};
  std::ranges::move(tick->steps, std::back_inserter(std::get<Tick>(run->action).steps));
  if (!pledge && table.state().time - run->time < tick_run_ms) return;
  add_entry(table, *run, effects, std::move(pledge));
  run.reset();
}

void Ledger::seal(const Table& table) {
  if (!trail_ || !trail_->tick_run) return;
  Effects effects;
  effects.match_changed = true;
  add_entry(table, *trail_->tick_run, effects, std::nullopt);
  trail_->tick_run.reset();
}

void Ledger::add_entry(const Table& table, Input& input, const Effects& effects, std::optional<Pledge> pledge) {
  std::optional<Data> saved_table;
  if (table.ticking() && table.state().time - trail_->saved_time >= save_interval_ms) saved_table = save(table);
  store::Work write;
  if (database_) {
    Journal::Write change =
        journal_.record({table, input, effects, clock_.unix_time(), saved_table ? &*saved_table : nullptr}, *database_);
    write = std::move(change.work);
    if (pledge) {
      pledge->cost = change.count.cost();
      write = with_proof(std::move(write), pledge->job.caller, pledge->outcome);
    } else {
      trail_->tick_bytes += change.count.growth;
    }
  }

  if (saved_table) trail_->saved_time = table.state().time;
  trail_->unstored.push_back(
      {std::move(input), table.state().time, std::move(saved_table), std::move(write), std::move(pledge)});
}

void Ledger::restore(Table& table) const {
  table.reopen();
  if (!trail_ || !trail_->saved_table) return;
  Table restored(table.rules(), trail_->saved_table->node());
  for (const Input& input : trail_->stored) restored.apply(input);
  for (const Entry& entry : trail_->unstored) restored.apply(entry.input);
  if (trail_->tick_run) restored.apply(*trail_->tick_run);
  table = std::move(restored);
}

bool Ledger::can_write() const { return trail_ && trail_->being_written == 0 && !trail_->unstored.empty(); }

bool Ledger::owes_anything() const {
  return std::ranges::any_of(trail_->unstored, [](const Entry& entry) { return entry.pledge.has_value(); });
}

bool Ledger::owes_leave_to(MemberId member) const {
  const auto dismisses = [member](const Delivery& delivery) {
    return delivery.member == member && delivery.notice->topic == Topic::left;
  };
  return trail_ && std::ranges::any_of(trail_->unstored, [&](const Entry& entry) {
           return entry.pledge && std::ranges::any_of(entry.pledge->deliveries, dismisses);
         });
}

bool Ledger::owes_answer_from_before(cluster::Revision revision) const {
  return trail_ && std::ranges::any_of(trail_->unstored, [revision](const Entry& entry) {
           return entry.pledge && entry.pledge->job.is_request_from_before(revision);
         });
}

store::Work Ledger::begin_write() {
  trail_->being_written = trail_->unstored.size();
  trail_->written_journal = journal_;
  if (trail_->being_written == 1) return std::move(trail_->unstored.front().write);
  std::vector<store::Work> writes;
  for (Entry& entry : trail_->unstored) writes.push_back(std::move(entry.write));
  return [writes = std::move(writes)](store::Sql& sql) {
    for (const store::Work& write : writes) write(sql);
  };
}

std::vector<Pledge> Ledger::end_write(bool stored) {
  Trail& trail = *trail_;
  const std::size_t written = std::exchange(trail.being_written, 0);
  const std::span<Entry> ended(trail.unstored.data(), stored ? written : trail.unstored.size());
  std::vector<Pledge> pledges;
  for (Entry& entry : ended) {
    if (entry.pledge) pledges.push_back(std::move(*entry.pledge));
    if (!stored) continue;
    trail.stored_time = entry.time;
    trail.stored.push_back(std::move(entry.input));
    if (entry.saved_table) trail.saved_table = std::move(entry.saved_table), trail.stored.clear();
  }
  trail.unstored.erase(trail.unstored.begin(), trail.unstored.begin() + std::ssize(ended));
  if (stored) {
    trail.stored_journal = std::move(trail.written_journal);
  } else {
    journal_ = trail.stored_journal;
    trail.saved_time = std::min(trail.saved_time, trail.stored_time);
    trail.tick_run.reset();
  }
  return pledges;
}

std::int64_t Ledger::take_tick_bytes() {
  constexpr std::int64_t worth_a_letter = 4 << 10;
  return trail_ && trail_->tick_bytes >= worth_a_letter ? std::exchange(trail_->tick_bytes, 0) : 0;
}

void Ledger::rest(const Table& table) {
  if (is_settled() && !table.ticking()) trail_.reset();
}

void Ledger::start_afresh(Journal journal) {
  journal_ = std::move(journal);
  trail_.reset();
}

bool Ledger::is_settled() const { return !trail_ || (trail_->unstored.empty() && !trail_->tick_run); }

Millis Ledger::stored_time(const Table& table) const { return trail_ ? trail_->stored_time : table.state().time; }

}  // namespace parlor::room
