#include "services/handlers/admin_calls.h"
#include "services/handlers/hooks.h"
#include "services/handlers/jobs.h"
#include "services/handlers/requests.h"

namespace parlor::services::handlers {

void install(Registry& registry) {
  registry.schema.add(5,
                      {
                          R"(CREATE TABLE IF NOT EXISTS parlor_records (
         player {key} NOT NULL, name {key} NOT NULL, data {blob} NOT NULL, PRIMARY KEY (player, name)) {table})",
                          R"(CREATE TABLE IF NOT EXISTS parlor_own_tables (statement {key} PRIMARY KEY) {clustered})",
                      });
  registry.schema.add(8, {
                             R"(CREATE TABLE IF NOT EXISTS parlor_jobs (
         name {key} PRIMARY KEY, schedule {key} NOT NULL, due_at BIGINT NOT NULL, attempts BIGINT NOT NULL,
         error {blob} NOT NULL) {table})",
                             R"(CREATE TABLE IF NOT EXISTS parlor_call_keys (
         call_key {key} PRIMARY KEY, created_at BIGINT NOT NULL, outcome {blob} NOT NULL,
         UNIQUE (created_at, call_key)) {table})",
                         });

  registry.on_sweep(std::bind_front(delete_old_call_keys, registry.settings.retention_ms));
  registry.delete_with_player("parlor_records");
  registry.shared<Hooks>();
  registry.shared<Jobs>();
  add_request_tasks(registry);
}

}  // namespace parlor::services::handlers
