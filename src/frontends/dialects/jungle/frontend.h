#pragma once

#include "frontends/dialects/jungle/directory.h"
#include "frontends/dialects/jungle/settings.h"
#include "frontends/dialects/services.h"
#include "net/link.h"

namespace parlor::dialects::jungle {

extern const services::handlers::Framing framing;

/// What all of one server's Jungle Wars links share. It must outlive them.
struct Lobby {
  explicit Lobby(const Settings& chosen);

  const Settings settings;
  const session::FrontendPolicy policy;
  Directory directory;
};

/// The protocol of the Jungle Wars course's Unity client.
std::unique_ptr<net::Protocol> make_protocol(net::Link& link, const DialectContext& context, Lobby& lobby);

}  // namespace parlor::dialects::jungle
