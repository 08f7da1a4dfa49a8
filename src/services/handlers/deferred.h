// How a stored task runs an author's handler.
#pragma once

#include "services/handlers/handlers.h"

namespace parlor::services::handlers {

/// A hook is never given up, so it is tried again at least this often.
inline constexpr Millis longest_hook_wait_ms = 300'000;

/// It gives the call its sender and its handler. It runs on another thread, and throws if the task cannot be run.
using PrepareCall = std::function<void(const store::Task&, HandlerCall&)>;

/// Runs the handler in the transaction that deletes the task. If it refuses or fails, the task is kept with the cause,
/// and is due again later.
void run_deferred(const Handlers& handlers, LoopContext& context, std::int64_t task, std::string name,
                  PrepareCall prepare, store::Done done);

}  // namespace parlor::services::handlers
