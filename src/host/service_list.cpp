#include "host/service_list.h"

namespace parlor::host {
namespace {

/// Tables and routes do not depend on the settings.
struct DefaultServices {
  DefaultServices() { install_services(registry); }
  services::Registry registry{services::Settings()};
};

const services::Registry& default_registry() {
  static const DefaultServices services;
  return services.registry;
}

}  // namespace

const store::Schema& schema() { return default_registry().schema; }

std::vector<RouteDescription> built_in_routes() { return default_registry().describe_routes(); }

}  // namespace parlor::host
