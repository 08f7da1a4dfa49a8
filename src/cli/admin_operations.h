#pragma once

#include <CLI/CLI.hpp>

#include "cli/admin_client.h"

namespace parlor::cli {

/// Gives `parlor admin` a subcommand for each operation. The one that is chosen fills in the arguments of `call`.
void add_admin_operations(CLI::App& command, AdminCall& call);

}  // namespace parlor::cli
