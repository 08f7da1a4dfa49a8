#pragma once

#include <deque>

#include "cluster/messenger.h"
#include "store/db_client.h"
#include "store/tables/tasks.h"

namespace parlor::services {

/// Runs stored tasks. Each loop has one, which runs the tasks that its loop has stored at once, and finds any others
/// when they are due. Two may start the same task, and then only one transaction commits.
class TaskRunner {
 public:
  /// It does a task of any kind. `done` hears false if the task is still stored, and may need another attempt.
  using Run = std::function<void(const store::TaskRef&, store::Done done)>;

  TaskRunner(cluster::Messenger& messenger, store::DbClient& db, Run run);

  void run(store::TaskRef task);
  /// Does the same for a task whose kind has to be looked up first.
  void run_by_id(std::int64_t task);
  /// Looks for due tasks now, for example because an operator has changed one.
  void look();
  /// From now on it starts no task. They stay stored.
  void stop() { stopped_ = true; }
  bool stopped() const { return stopped_; }

  /// Runs like DbClient::run(), but only after the hooks for the player's ended stays and matches. So a balance is
  /// right as soon as the player has seen what changes it. A hook that fails is not waited for again.
  template <class Work, class Then>
  void run_after_tasks_of(const std::string& player, store::Lane lane, Work work, Then then) {
    using Value = std::invoke_result_t<Work&, store::Sql&>;
    using Attempt = std::variant<std::vector<store::TaskRef>, Value>;
    const auto shared = std::make_shared<const Work>(std::move(work));
    auto try_first = [player, shared](store::Sql& sql) {
      std::vector<store::TaskRef> awaited = store::find_awaited_tasks(sql, player);
      return awaited.empty() ? Attempt(std::in_place_index<1>, (*shared)(sql)) : Attempt(std::move(awaited));
    };
    db_.run(lane, std::move(try_first), [this, lane, shared, then = std::move(then)](std::optional<Attempt> attempt) {
      if (!attempt) return then(std::optional<Value>());
      if (attempt->index() == 1) return then(std::optional(std::get<1>(std::move(*attempt))));
      run_all(std::get<0>(*attempt), [this, lane, shared, then] { db_.run(lane, *shared, then); });
    });
  }

 private:
  /// Tasks of one kind and name wait in one line, so that a slow backend or hook holds up no other.
  using LineKey = std::pair<store::TaskKind, std::string>;
  struct Line {
    std::deque<std::int64_t> waiting;
    int running = 0;
  };
  struct Progress {
    bool is_running = false;
    std::vector<net::Loop::Task> waiters{};
  };

  void run_all(const std::vector<store::TaskRef>& tasks, net::Loop::Task then);
  void advance(const LineKey& key);
  void start(const store::TaskRef& task);
  void look_within(Millis delay);
  void release_orphans();

  net::Loop& loop_;
  cluster::Messenger& messenger_;
  store::DbClient& db_;
  Run run_;
  std::map<LineKey, Line> lines_;
  std::map<std::int64_t, Progress> known_;  // These tasks are waiting or running.
  std::optional<Millis> next_look_;
  bool stopped_ = false;
  net::Timer look_timer_{[this] { look(); }};
  net::Timer orphan_timer_{[this] { release_orphans(); }};
};

}  // namespace parlor::services
