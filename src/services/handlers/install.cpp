#include "services/handlers/handlers.h"

namespace parlor::services::handlers {

void install(Registry& registry) {
  registry.schema.add(5,
                      {
                          R"(CREATE TABLE IF NOT EXISTS parlor_records (
         player {key} NOT NULL, name {key} NOT NULL, data {blob} NOT NULL, PRIMARY KEY (player, name)) {table})",
                          R"(CREATE TABLE IF NOT EXISTS parlor_own_tables (statement {key} PRIMARY KEY) {clustered})",
                      });

  registry.delete_with_player("parlor_records");
  registry.shared<Handlers>();
}

}  // namespace parlor::services::handlers
