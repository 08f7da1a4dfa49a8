#pragma once

#include "host/server.h"

namespace parlor::cli {

/// What a person sees at start: each address, and what a tutorial client needs.
std::string banner(const host::Settings& settings, const host::Ports& ports);

}  // namespace parlor::cli
