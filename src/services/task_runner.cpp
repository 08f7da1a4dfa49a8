#include "services/task_runner.h"

namespace parlor::services {
namespace {

constexpr int max_running_in_a_line = 64;
constexpr std::size_t max_waiting_in_a_line = 10'000;  // More stay in the database until they are found there.
constexpr Millis shortest_look_interval_ms = 500;
constexpr Millis longest_look_interval_ms = 60'000;

}  // namespace

TaskRunner::TaskRunner(cluster::Messenger& messenger, store::DbClient& db, Run run)
    : loop_(messenger.loop()), messenger_(messenger), db_(db), run_(std::move(run)) {
  if (loop_.index() != 0) return;
  orphan_timer_.start(loop_, 0);
  messenger.on_change([this](const cluster::MapChange& change) {
    const auto has_gone = [&](const cluster::NodeInfo& node) { return !change.after.find(node.id); };
    if (std::ranges::any_of(change.before.nodes, has_gone)) orphan_timer_.start(loop_, 0);
  });
}

void TaskRunner::run(store::TaskRef task) {
  if (stopped_ || known_.contains(task.id)) return;
  const LineKey key{task.kind, std::move(task.name)};
  Line& line = lines_[key];
  if (line.waiting.size() == max_waiting_in_a_line) return look_within(store::task_grace_ms);
  known_.emplace(task.id, Progress());
  line.waiting.push_back(task.id);
  advance(key);
}

void TaskRunner::run_by_id(std::int64_t task) {
  const auto find = [task](store::Sql& sql) { return store::find_task(sql, task); };
  db_.run(store::Lane::read, find, [this](const std::optional<std::optional<store::Task>>& found) {
    if (!found) return look_within(store::task_grace_ms);
    if (*found) run(**found);
  });
}

/// A player is waiting for these, so they do not stand in line.
void TaskRunner::run_all(const std::vector<store::TaskRef>& tasks, net::Loop::Task then) {
  const auto count_one = [left = std::make_shared<std::size_t>(tasks.size()), then = std::move(then)] {
    if (--*left == 0) then();
  };
  for (const store::TaskRef& task : tasks) {
    Progress& progress = known_[task.id];
    progress.waiters.emplace_back(count_one);
    if (!progress.is_running) start(task);
  }
}

void TaskRunner::advance(const LineKey& key) {
  Line& line = lines_[key];
  while (!stopped_ && !line.waiting.empty() && line.running < max_running_in_a_line) {
    const std::int64_t id = line.waiting.front();
    line.waiting.pop_front();
    const auto progress = known_.find(id);
    if (progress != known_.end() && !progress->second.is_running) start({id, key.first, key.second});
  }
  if (line.waiting.empty() && line.running == 0) lines_.erase(key);
}

void TaskRunner::start(const store::TaskRef& task) {
  const LineKey key{task.kind, task.name};
  known_.at(task.id).is_running = true;
  ++lines_[key].running;
  run_(task, [this, id = task.id, key](bool is_done) {
    const auto ended = known_.extract(id);
    --lines_.at(key).running;
    advance(key);
    if (!is_done) look_within(shortest_look_interval_ms);
    for (const net::Loop::Task& waiter : ended.mapped().waiters) waiter();
  });
}

void TaskRunner::look() {
  look_timer_.stop();
  next_look_.reset();
  if (stopped_) return;
  const auto find = [now = loop_.unix_time()](store::Sql& sql) { return store::find_due_tasks(sql, now); };
  db_.run(store::Lane::read, find, [this](const std::optional<store::DueTasks>& due) {
    if (!due) return look_within(store::task_grace_ms);
    for (const store::TaskRef& task : due->tasks) run(task);
    if (due->next_due) look_within(*due->next_due - loop_.unix_time());
  });
}

void TaskRunner::look_within(Millis delay) {
  const Millis time = loop_.now() + std::clamp(delay, shortest_look_interval_ms, longest_look_interval_ms);
  if (next_look_ && *next_look_ <= time) return;
  next_look_ = time;
  look_timer_.start(loop_, time - loop_.now());
}

/// The first loop does this at the start, when a node has gone, and once a minute in case it has missed that.
void TaskRunner::release_orphans() {
  if (stopped_) return;
  orphan_timer_.start(loop_, longest_look_interval_ms);
  // A lone server has released them before it started, and has no other node to lose.
  if (messenger_.here().node == 0) return look();
  const auto release = [self = messenger_.here().node, now = loop_.unix_time()](store::Sql& sql) {
    store::release_orphaned_tasks(sql, self, now);
  };
  db_.run(store::Lane::service, release, [this](bool stored) {
    if (!stored) orphan_timer_.start(loop_, store::task_grace_ms);
    look();
  });
}

}  // namespace parlor::services
