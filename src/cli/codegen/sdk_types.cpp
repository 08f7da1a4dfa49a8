#include "cli/codegen/sdk_types.h"

namespace parlor::codegen {
namespace {

void use_sdk_types(Type& type, const SdkTypes& types) {
  if (types.replaced.contains(type.name)) {
    type = types.replaced.at(type.name);
    return;
  }
  if (types.renamed.contains(type.name)) type.name = types.renamed.at(type.name);
  for (Type& part : type.parts) use_sdk_types(part, types);
  for (Field& field : type.fields) use_sdk_types(field.type, types);
}

}  // namespace

Type reference_to(std::string name) {
  return {.kind = Type::Kind::record, .name = std::move(name), .is_reference = true};
}

std::vector<RouteDescription> with_sdk_types(std::vector<RouteDescription> routes, const SdkTypes& types) {
  for (RouteDescription& route : routes) {
    use_sdk_types(route.args, types);
    use_sdk_types(route.result, types);
  }
  return routes;
}

}  // namespace parlor::codegen
