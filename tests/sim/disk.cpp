#include "sim/disk.h"

#include "base/failure.h"
#include "host/service_list.h"
#include "store/connect.h"
#include "store/errors.h"
#include "store/schema.h"

namespace parlor::sim {

using store::CommitResult;

Disk::Disk(Schedule& schedule, bool answers_early)
    : schedule_(schedule),
      contents_(store::connect_sqlite(":memory:", store::Access::write)),
      latency_(schedule.one_of({2, 20, 100})),
      answers_early_(answers_early) {
  host::schema().migrate(*contents_);
}

void Disk::disconnect() {
  if (std::exchange(commit_owed_, false)) contents_->rollback();
}

void Disk::begin(store::Access access) {
  if (std::exchange(commit_owed_, false)) contents_->commit();
  if (schedule_.now() < back_at_) fail("transactions in an outage");
  statements_to_failure_.reset();
  if (schedule_.percent(failure_percent_)) statements_to_failure_ = schedule_.between(0, 9);
  contents_->begin(access);
}

std::int64_t Disk::execute(std::string_view statement, std::span<const store::Param> params, const OnRow& on_row) {
  if (statements_to_failure_ && (*statements_to_failure_)-- == 0) {
    if (schedule_.percent(25)) throw store::StartOver("as after a job that threw");
    fail("failed statements");
  }
  try {
    const std::int64_t rows = contents_->execute(statement, params, on_row);
    const bool is_fence = statement.starts_with("UPDATE parlor_stints SET last_call") ||
                          statement.starts_with("UPDATE parlor_stints SET stint = stint");
    if (is_fence && rows == 0)
      schedule_.after(0, [] { require(false, "an overtaken request has failed its room's commit"); });
    return rows;
  } catch (const store::ReadOnly&) {
    throw;
  } catch (const store::SqlError& error) {
    // The server would take this for one more of the faults, and hide it.
    schedule_.after(0, [cause = std::string(error.what())] { require(false, "SQLite refused: {}", cause); });
    throw;
  }
}

void Disk::commit() {
  if (!statements_to_failure_) return land();
  if (schedule_.percent(30)) go_away(schedule_.between(1, 600));
  if (schedule_.percent(50)) fail("failed commits");
  contents_->commit();
  fail("commits that landed and reported failure");
}

void Disk::land() {
  commit_owed_ = answers_early_;
  if (!commit_owed_) contents_->commit();
}

void Disk::fail(std::string_view how) {
  schedule_.count(how);
  schedule_.note("disk: one of the {}", how);
  throw store::Outage(std::string(how));
}

Backend::Backend(Schedule& schedule, Disk& disk, Observer& observer, std::optional<std::int64_t> node)
    : schedule_(schedule),
      agenda_(schedule),
      disk_(disk),
      observer_(observer),
      generation_(node ? store::Generation{*node, true} : store::begin_lone_generation(disk)) {
  constexpr int other_writers = 3;
  take_ids(generation_.number << store::id_bits_per_generation);
  writers_.emplace_back(disk, generation_.journal_fence(), health_);
  for (int writer = 0; writer < other_writers; ++writer)
    writers_.emplace_back(disk, generation_.writer_fence(writer), health_);
}

void Backend::submit(store::Lane lane, store::Job job) {
  switch (lane) {
    case store::Lane::journal: return write(writers_.front(), std::move(job));
    case store::Lane::lease: return renew_lease(std::move(job));
    case store::Lane::read:
    case store::Lane::handler_read: return run_alone(std::move(job), store::Access::read);
    case store::Lane::service:
    case store::Lane::handler_write:
      return write(writers_[schedule_.between(1, static_cast<int>(writers_.size()) - 1)], std::move(job));
  }
}

void Backend::later(Task task) {
  agenda_.after(schedule_.delay(disk_.latency()), [this, task = std::move(task)] {
    if (schedule_.now() < thaws_at_) return agenda_.after(thaws_at_ - schedule_.now(), task);
    task();
  });
}

void Backend::renew_lease(store::Job job) {
  const auto work = [this, work = std::move(job.work)](store::Sql& sql) {
    const auto others = [&] {
      return disk_.contents().number("SELECT COUNT(*) FROM parlor_fences WHERE epoch <> ?", {generation_.number});
    };
    const auto before = others();
    work(sql);
    if (others() == before) return;
    schedule_.count("nodes fenced out");
    observer_.writes_refused();
  };
  run_alone({work, std::move(job.done)}, store::Access::write);
}

void Backend::write(Writer& writer, store::Job job) {
  writer.waiting.push_back(std::move(job));
  agenda_.after(schedule_.delay(2), [this, &writer] { take_batch(writer); });
}

void Backend::take_batch(Writer& writer) {
  if (!writer.batch.empty() || writer.waiting.empty()) return;
  writer.batch.swap(writer.waiting);
  // A service or a handler is sometimes slow, so that the journal overtakes it.
  const bool is_slow = &writer != &writers_.front() && schedule_.percent(10);
  agenda_.after(disk_.stall_left() + (is_slow ? schedule_.between(1, 300) : 0),
                [this, &writer] { later([this, &writer] { commit(writer); }); });
}

void Backend::commit(Writer& writer) {
  const bool is_journal = &writer == &writers_.front();
  bool meets_conflict = !is_journal && schedule_.percent(5);
  const auto run_all = [&](store::Sql& sql) {
    for (const store::Job& job : writer.batch) job.work(sql);
    if (!std::exchange(meets_conflict, false)) return;
    schedule_.count("transactions run again after a conflict");
    throw store::Conflict("as after a deadlock");
  };
  const CommitResult result = schedule_.now() < back_at_ ? CommitResult::failed : writer.committer.commit(run_all);
  writer.has_landed = result == CommitResult::committed;
  if (writer.has_landed) schedule_.count("commits");
  if (result != CommitResult::failed) observer_.disk_may_have_changed();
  later([this, &writer, result] { conclude(writer, result); });
}

void Backend::conclude(Writer& writer, CommitResult result) {
  if (result == CommitResult::in_doubt) {
    answer(writer, writer.waiting, false);
    return agenda_.after(200, [this, &writer] { conclude(writer, writer.committer.resolve()); });
  }
  writer.has_landed = false;
  answer(writer, writer.batch, result == CommitResult::committed);
  take_batch(writer);
}

void Backend::answer(const Writer& writer, std::vector<store::Job>& jobs, bool stored) {
  if (!stored && !jobs.empty()) {
    has_refused_writes_ = true;
    if (&writer == &writers_.front()) observer_.writes_refused();
  }
  for (const store::Job& job : std::exchange(jobs, {})) job.done(stored);
}

void Backend::run_alone(store::Job job, store::Access access) {
  later([this, access, job = std::move(job)] {
    const bool failed = schedule_.now() < back_at_ || failure_of([&] {
                                                        store::Transaction transaction(disk_, access);
                                                        job.work(disk_);
                                                        if (access == store::Access::write) transaction.commit();
                                                      }).has_value();
    later([done = job.done, failed] { done(!failed); });
  });
}

}  // namespace parlor::sim
