#pragma once

#include "frontends/dialects/services.h"
#include "net/link.h"

namespace parlor::dialects::gomoku {

/// The protocol of the LAN Gomoku tutorial's Unity client.
std::unique_ptr<net::Protocol> make_protocol(net::Link& link, const DialectContext& context);

}  // namespace parlor::dialects::gomoku
