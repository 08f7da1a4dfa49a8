#pragma once

#include <deque>

#include "sim/schedule.h"
#include "store/committer.h"

namespace parlor::sim {

/// A real SQLite database, in memory, behind a connection that fails. It outlives the server's crashes.
class Disk final : public store::Sql {
 public:
  /// With `answers_early`, a COMMIT returns before it has happened. The simulation should find that fault.
  Disk(Schedule& schedule, bool answers_early);

  /// Checks use this connection, which never fails.
  store::Sql& contents() { return *contents_; }
  int latency() const { return latency_; }

  /// From now on, this share of transactions fails: in a statement, in the COMMIT, or only in the COMMIT's answer.
  void fail_percent(int percent) { failure_percent_ = percent; }
  void go_away(Millis duration) { back_at_ = schedule_.now() + duration; }
  /// No commit begins before then.
  void stall(Millis duration) { stalled_until_ = schedule_.now() + duration; }
  Millis stall_left() const { return std::max<Millis>(stalled_until_ - schedule_.now(), 0); }
  /// The server has been killed.
  void disconnect();

  const store::Engine& engine() const override { return contents_->engine(); }
  void begin(store::Access access) override;
  void commit() override;
  void rollback() noexcept override { contents_->rollback(); }
  void savepoint(store::Savepoint step) override { contents_->savepoint(step); }
  std::int64_t execute(std::string_view statement, std::span<const store::Param> params, const OnRow& on_row) override;
  bool claim() override { return true; }

 private:
  void land();
  [[noreturn]] void fail(std::string_view how);

  Schedule& schedule_;
  std::unique_ptr<store::Sql> contents_;
  int latency_;
  bool answers_early_;
  bool commit_owed_ = false;  // The commit then happens when the next transaction begins.
  int failure_percent_ = 0;
  Millis back_at_ = 0;
  Millis stalled_until_ = 0;
  /// If the current transaction has fewer statements than this, its COMMIT fails.
  std::optional<int> statements_to_failure_;
};

/// Does the work of store::Database's threads, as steps between which the server can crash. As on a database server,
/// the lanes keep no order between them, and neither do the jobs of a service's or a handler's lane.
class Backend final : public store::Backend {
 public:
  /// Hears of each of these before the server does.
  class Observer {
   public:
    virtual ~Observer() = default;
    virtual void disk_may_have_changed() {}
    /// It is also called when another node has been fenced out, since all of that node's writes will be refused.
    virtual void writes_refused() {}
  };

  /// Throws SqlError.
  Backend(Schedule& schedule, Disk& disk, Observer& observer, std::optional<std::int64_t> node = {});

  void submit(store::Lane lane, store::Job job) override;

  /// These two affect only this node. Its transactions fail, or wait.
  void cut(Millis duration) { back_at_ = schedule_.now() + duration; }
  void freeze(Millis duration) { thaws_at_ = schedule_.now() + duration; }

  bool owes_answer_to_commit() const { return writers_.front().has_landed; }
  bool has_refused_writes() const { return has_refused_writes_; }

 private:
  /// A connection that writes.
  struct Writer {
    Writer(store::Sql& sql, store::Fence fence, store::WriteHealth& health) : committer(sql, fence, health) {}

    store::Committer committer;
    std::vector<store::Job> waiting;
    std::vector<store::Job> batch;
    bool has_landed = false;
  };

  void renew_lease(store::Job job);
  void run_alone(store::Job job, store::Access access);
  void write(Writer& writer, store::Job job);
  void take_batch(Writer& writer);
  void commit(Writer& writer);
  void conclude(Writer& writer, store::CommitResult result);
  void answer(const Writer& writer, std::vector<store::Job>& jobs, bool stored);
  void later(Task task);

  Schedule& schedule_;
  Agenda agenda_;
  Disk& disk_;
  Observer& observer_;
  store::Generation generation_;
  store::WriteHealth health_;
  std::deque<Writer> writers_;  // The first is the journal's.
  Millis back_at_ = 0;
  Millis thaws_at_ = 0;
  bool has_refused_writes_ = false;
};

}  // namespace parlor::sim
