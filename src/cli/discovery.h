#pragma once

#include "host/server.h"
#include "net/discovery_responder.h"

namespace parlor::cli {

/// Tells clients that ask, as docs/protocol.md describes, which ports this server has. Throws SetupError.
std::unique_ptr<net::DiscoveryResponder> start_discovery(const host::Settings& settings, const host::Ports& ports);

}  // namespace parlor::cli
