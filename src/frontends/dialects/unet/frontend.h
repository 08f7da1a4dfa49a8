#pragma once

#include "frontends/dialects/services.h"
#include "frontends/dialects/unet/settings.h"
#include "net/link.h"

namespace parlor::dialects::unet {

extern const services::handlers::Framing framing;

/// The protocol of the "UNet replacement" article. The settings must outlive the link.
std::unique_ptr<net::Protocol> make_protocol(net::Link& link, const DialectContext& context, const Settings& settings);

}  // namespace parlor::dialects::unet
