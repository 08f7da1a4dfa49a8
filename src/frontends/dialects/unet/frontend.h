#pragma once

#include "frontends/dialects/unet/settings.h"
#include "net/link.h"
#include "session/sessions.h"

namespace parlor::dialects::unet {

/// The protocol of the "UNet replacement" article. The settings must outlive the link.
std::unique_ptr<net::Protocol> make_protocol(net::Link& link, session::Sessions& sessions, const Settings& settings);

}  // namespace parlor::dialects::unet
