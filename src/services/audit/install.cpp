#include "services/audit/audit_log.h"
#include "services/registry.h"

namespace parlor::services::audit {

void install(Registry& registry) {
  // A studio that keeps its matches only briefly must not lose its audit log by that.
  constexpr Millis shortest_retention_ms = 365 * day_ms;

  registry.schema.add(8, {
                             R"(CREATE TABLE IF NOT EXISTS parlor_audit (
         id {serial}, created_at BIGINT NOT NULL, operation {key} NOT NULL, caller {key} NOT NULL,
         player {key} NOT NULL, reason {text} NOT NULL, details {blob} NOT NULL, outcome {key} NOT NULL,
         UNIQUE (player, id), UNIQUE (created_at, id)) {table})",
                         });
  registry.on_delete_player(erase_details);
  registry.on_sweep(
      std::bind_front(delete_old_entries, std::max(registry.settings.retention_ms, shortest_retention_ms)));
}

}  // namespace parlor::services::audit
