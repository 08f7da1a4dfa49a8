#pragma once

#include "net/link.h"
#include "session/sessions.h"

namespace parlor::dialects::landlord {

/// The protocol of the Dou Dizhu tutorial's Unity client.
std::unique_ptr<net::Protocol> make_protocol(net::Link& link, session::Sessions& sessions);

}  // namespace parlor::dialects::landlord
