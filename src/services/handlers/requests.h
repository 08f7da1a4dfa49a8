#pragma once

#include "services/registry.h"

namespace parlor::services::handlers {

/// Lets the server send its handlers' requests until they are answered, and give the replies to their handlers.
void add_request_tasks(Registry& registry);

}  // namespace parlor::services::handlers
