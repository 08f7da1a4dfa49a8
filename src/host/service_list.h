#pragma once

#include "services/registry.h"

namespace parlor::host {

/// Calls install() of each folder in src/services. The build writes its body.
void install_services(services::Registry& registry);

/// Returns the tables of the core and of all services.
const store::Schema& schema();

std::vector<RouteDescription> built_in_routes();

}  // namespace parlor::host
