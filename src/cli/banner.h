#pragma once

#include "host/server.h"

namespace parlor::cli {

/// Returns the text that is shown at start. It has each address, and what a tutorial client needs.
std::string banner(const host::Settings& settings, const host::Ports& ports);

}  // namespace parlor::cli
