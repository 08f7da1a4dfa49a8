#pragma once

#include "net/link.h"
#include "session/authenticator.h"
#include "session/sessions.h"

namespace parlor::dialects::arpg {

/// The protocol of the 3D action RPG tutorial's Unity client.
std::unique_ptr<net::Protocol> make_protocol(net::Link& link, session::Sessions& sessions,
                                             session::Authenticator& auth);

}  // namespace parlor::dialects::arpg
