#include "sim/disk.h"

#include "base/failure.h"
#include "store/connect.h"
#include "store/faults.h"
#include "store/schema.h"

namespace parlor::sim {

using store::Fate;

Disk::Disk(Schedule& schedule, bool answers_early)
    : schedule_(schedule),
      contents_(store::connect_sqlite(":memory:", store::Access::write)),
      latency_(schedule.one_of({2, 20, 100})),
      answers_early_(answers_early) {
  store::migrate(*contents_);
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

void Disk::land() { answers_early_ ? void(commit_owed_ = true) : contents_->commit(); }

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
      committer_(disk, node),
      node_(node.value_or(0)) {}

void Backend::later(Task task) {
  agenda_.after(schedule_.delay(disk_.latency()), [this, task = std::move(task)] {
    schedule_.now() < thaws_at_ ? agenda_.after(thaws_at_ - schedule_.now(), task) : task();
  });
}

void Backend::write_apart(store::Job job) {
  const auto work = [this, work = std::move(job.work)](store::Sql& sql) {
    const auto others = [&] {
      return disk_.contents().number("SELECT COUNT(*) FROM parlor_fences WHERE epoch <> ?", {node_});
    };
    const auto before = others();
    work(sql);
    if (others() == before) return;
    schedule_.count("nodes fenced out");
    observer_.writes_refused();
  };
  run_alone({work, std::move(job.done)}, store::Access::write);
}

void Backend::write(store::Job job) {
  waiting_.push_back(std::move(job));
  agenda_.after(schedule_.delay(2), [this] { take_batch(); });
}

void Backend::take_batch() {
  if (!batch_.empty() || waiting_.empty()) return;
  batch_.swap(waiting_);
  agenda_.after(disk_.stall_left(), [this] { later([this] { commit(); }); });
}

void Backend::commit() {
  const Fate fate = schedule_.now() < back_at_ ? Fate::failed : committer_.commit(batch_);
  landed_ = fate == Fate::committed;
  if (landed_) schedule_.count("commits");
  if (fate != Fate::failed) observer_.disk_may_have_changed();
  later([this, fate] { conclude(fate); });
}

void Backend::conclude(Fate fate) {
  if (fate == Fate::in_doubt) {
    answer(waiting_, false);
    return agenda_.after(200, [this] { conclude(committer_.resolve()); });
  }
  landed_ = false;
  answer(batch_, fate == Fate::committed);
  take_batch();
}

void Backend::answer(std::vector<store::Job>& jobs, bool stored) {
  if (!stored && !jobs.empty()) {
    has_refused_writes_ = true;
    observer_.writes_refused();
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
