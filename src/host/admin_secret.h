#pragma once

#include "host/settings.h"

namespace parlor::host {

std::filesystem::path admin_secret_file(const Settings& settings);

/// Returns the secret of the settings, or else of the file. Throws SetupError if there is none, or it is easy to guess.
std::string read_admin_secret(const Settings& settings);

/// Does the same, but first makes the file if it is needed.
std::string provide_admin_secret(const Settings& settings);

}  // namespace parlor::host
