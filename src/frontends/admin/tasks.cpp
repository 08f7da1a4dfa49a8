// The hooks, requests and jobs that have failed, and what an operator can do about them.
#include <charconv>

#include "frontends/admin/failures.h"
#include "frontends/admin/search.h"
#include "store/sealed.h"

namespace parlor::admin {
namespace {

struct TaskRow {
  std::string task;  // In a cluster, an id can be too large for JavaScript's numbers.
  store::TaskKind kind{};
  std::string name;
  std::string player;
  std::string room;
  std::string reason;
  Millis created_at = 0;
  std::int64_t attempts = 0;
  std::string error;
  std::optional<Millis> due_at;
  Data data;
};
PARLOR_FIELDS(TaskRow, task, kind, name, player, room, reason, created_at, attempts, error, due_at, data)

struct TaskList {
  std::vector<TaskRow> tasks;
  bool more = false;
  std::vector<services::handlers::JobState> jobs;
};
PARLOR_FIELDS(TaskList, tasks, more, jobs)

struct TaskOrder {
  std::string task;
  std::string reason;
};
PARLOR_FIELDS(TaskOrder, task, reason)

/// Returns what the hook is given. A request and its reply give nothing, because they may hold secrets.
Data data_of(const store::Task& task) {
  try {
    if (task.kind == store::TaskKind::exit) return Data(store::unseal(task.sealed_data));
    if (task.kind == store::TaskKind::result) return Data(store::unseal(task.sealed_subject));
    return {};
  } catch (const BadValue&) {
    return {};  // Its error says that it is damaged, and an operator must still be able to see and discard it.
  }
}

TaskRow task_row(const store::Task& task) {
  return {std::to_string(task.id), task.kind,     task.name,  task.player, task.room,    task.reason,
          task.created_at,         task.attempts, task.error, task.due_at, data_of(task)};
}

std::int64_t task_id(const TaskOrder& order) {
  const char* end = order.task.data() + order.task.size();
  std::int64_t id = 0;
  const std::from_chars_result read = std::from_chars(order.task.data(), end, id);
  if (read.ec != std::errc() || read.ptr != end) throw BadValue("task: expected an id that `tasks` lists");
  return id;
}

/// A stay that is still open has never been attempted, so it is never found here.
std::optional<store::Task> find_failed_task(store::Sql& sql, std::int64_t id) {
  const std::optional<store::Task> task = store::find_task(sql, id);
  return task && task->attempts > 0 ? task : std::nullopt;
}

Outcome no_such_task() {
  return Outcome::refusal({"no_such_task", "no failed task has that id; it may have succeeded"});
}

void audit_task(store::Sql& sql, AuditEntry entry, const store::Task& task) {
  entry.player = task.player;
  entry.details = encode(task_row(task));
  services::audit::add_entry(sql, entry);
}

}  // namespace

void list_tasks(const LoopParts& parts, Node /*args*/, const Done& done) {
  const auto read = [jobs = job_names(parts)](store::Sql& sql) {
    TaskList list{.tasks = {}, .jobs = find_jobs(sql, jobs)};
    for (const store::Task& task : store::find_failed_tasks(sql, max_rows + 1)) list.tasks.push_back(task_row(task));
    list.more = list.tasks.size() > max_rows;
    if (list.more) list.tasks.pop_back();
    return Outcome::of(list);
  };
  parts.db().run(store::Lane::read, read, ending(done));
}

void retry_task(const LoopParts& parts, Node args, AuditEntry entry, const Done& done) {
  const std::int64_t id = task_id(decode<TaskOrder>(args, Missing::keep_default));
  const auto write = [id, entry = std::move(entry)](store::Sql& sql) {
    const std::optional<store::Task> task = find_failed_task(sql, id);
    if (!task) return no_such_task();
    // If it is not waiting, then it is being tried at this moment.
    if (store::retry_task(sql, id, entry.time)) audit_task(sql, entry, *task);
    return Outcome();
  };
  parts.db().run(store::Lane::service, write, [parts, done](const std::optional<Outcome>& outcome) {
    parts.context.tasks.look();
    ending(done)(outcome);
  });
}

void discard_task(const LoopParts& parts, Node args, AuditEntry entry, const Done& done) {
  const auto order = decode<TaskOrder>(args);
  entry.reason = required_reason(order.reason);
  const auto write = [id = task_id(order), entry = std::move(entry)](store::Sql& sql) {
    const std::optional<store::Task> task = find_failed_task(sql, id);
    if (!task) return no_such_task();
    store::finish_task(sql, *task);
    audit_task(sql, entry, *task);
    return Outcome();
  };
  parts.db().run(store::Lane::service, write, ending(done));
}

}  // namespace parlor::admin
