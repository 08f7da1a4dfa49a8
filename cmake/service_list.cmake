# Writes install_services.cpp, which calls install() of each folder in src/services. So a new service needs no entry in
# any list.
file(GLOB installers CONFIGURE_DEPENDS "${PROJECT_SOURCE_DIR}/src/services/*/install.cpp")
set(declarations "")
set(calls "")
foreach(installer ${installers})
  cmake_path(GET installer PARENT_PATH folder)
  cmake_path(GET folder FILENAME service)
  string(APPEND declarations "namespace ${service} { void install(Registry& registry); }\n")
  string(APPEND calls "  services::${service}::install(registry);\n")
endforeach()

file(CONFIGURE OUTPUT install_services.cpp CONTENT [[
namespace parlor::services {
class Registry;
@declarations@}

namespace parlor::host {
void install_services(services::Registry& registry) {
@calls@}
}
]] @ONLY)
