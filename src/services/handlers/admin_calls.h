// Handlers that run for an operator or for the studio's backend, and for no client.
#pragma once

#include "services/handlers/handlers.h"

namespace parlor::services::handlers {

struct AdminCall {
  std::string name;
  std::function<Data(Context&)> handler;
  std::optional<std::string> player{};
  /// A later call with the same key gets this one's answer, and runs nothing.
  std::optional<std::string> key{};
  /// This runs in the handler's transaction, unless the handler has refused.
  store::Work on_success{};
};

/// `done` is called on the context's loop. Throws BadValue for a key that is too long.
void run_admin_call(const Handlers& handlers, LoopContext& context, AdminCall wanted,
                    std::function<void(const Outcome&)> done);

/// Deletes some keys that are older than `retention_ms`, and returns whether there may be more.
bool delete_old_call_keys(Millis retention_ms, store::Sql& sql, Millis now);

}  // namespace parlor::services::handlers
