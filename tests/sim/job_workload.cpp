// Every node has the same scheduled job. It must run once for each time that it is due, and never before that time.
#include "services/handlers/jobs.h"
#include "sim/workload.h"

namespace parlor::sim {
namespace {

class ScheduledJob final : public Workload {
 public:
  explicit ScheduledJob(const Scene& scene) : scene_(scene), is_scheduled_(scene.schedule.percent(25)) {}

  void add_routes(Routes& routes) override {
    if (!is_scheduled_) return;
    routes.add_table("CREATE TABLE chimes (time BIGINT)");
    routes.add_job(name_, {.every_ms = every_ms},
                   [](Context& context) { context.execute("INSERT INTO chimes VALUES (?)", context.now()); });
  }

  void act(Client& /*client*/) override {}

  void transaction_ended() override {
    const auto job = is_scheduled_ ? services::handlers::find_job(scene_.disk, name_) : std::nullopt;
    if (!job) return;
    const std::vector<Millis> runs = scene_.disk.numbers("SELECT time FROM chimes WHERE rowid > ?", {runs_});
    const std::optional<Millis> was_due = std::exchange(due_at_, job->due_at);
    // If the disk has failed inside the handler, the job is put off and has no effect.
    const bool has_run = was_due && was_due != due_at_ && job->attempts == 0;
    require(runs.size() == (has_run ? 1 : 0), "a job has run {} times for one due time", runs.size());
    if (!has_run) return;

    require(*was_due <= runs.front(), "a job has run before its time");
    require(runs.front() < job->due_at && job->due_at <= runs.front() + every_ms, "a job has lost its schedule");
    ++runs_;
    last_run_at_ = scene_.schedule.now();
    scene_.schedule.count("runs of a job");
  }

  std::string owed_to(const Client& /*client*/, Millis since) override {
    return is_scheduled_ && last_run_at_ < since ? "the next run of a job" : "";
  }

 private:
  static constexpr Millis every_ms = 1300;

  Scene scene_;
  bool is_scheduled_;
  std::string name_ = "clock.chime";
  std::optional<Millis> due_at_;
  std::int64_t runs_ = 0;
  Millis last_run_at_ = 0;
};

}  // namespace

std::unique_ptr<Workload> job_workload(const Scene& scene) { return std::make_unique<ScheduledJob>(scene); }

}  // namespace parlor::sim
