#pragma once

#include "net/link.h"
#include "session/sessions.h"

namespace parlor::dialects::gomoku {

/// The protocol of the LAN Gomoku tutorial's Unity client.
std::unique_ptr<net::Protocol> make_protocol(net::Link& link, session::Sessions& sessions);

}  // namespace parlor::dialects::gomoku
