#pragma once

#include "host/content.h"
#include "host/settings.h"

namespace parlor::cli {

/// Runs the server until SIGINT or SIGTERM. `ready_file` may be empty.
void serve(const host::Settings& settings, host::Content content, bool trace, const std::filesystem::path& ready_file);

}  // namespace parlor::cli
