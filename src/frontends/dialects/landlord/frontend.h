#pragma once

#include "frontends/dialects/services.h"
#include "net/link.h"

namespace parlor::dialects::landlord {

extern const services::handlers::Framing framing;

/// The protocol of the Dou Dizhu tutorial's Unity client.
std::unique_ptr<net::Protocol> make_protocol(net::Link& link, const DialectContext& context);

}  // namespace parlor::dialects::landlord
