#pragma once

#include "frontends/dialects/jungle/directory.h"
#include "frontends/dialects/jungle/settings.h"
#include "net/link.h"
#include "session/authenticator.h"
#include "session/sessions.h"

namespace parlor::dialects::jungle {

/// What all of one server's Jungle Wars links share. It must outlive them.
struct Lobby {
  Lobby(const Settings& chosen, session::Authenticator& authenticator);

  const Settings settings;
  const session::FrontendPolicy policy;
  session::Authenticator& auth;
  Directory directory;
};

/// The protocol of the Jungle Wars course's Unity client.
std::unique_ptr<net::Protocol> make_protocol(net::Link& link, session::Sessions& sessions, Lobby& lobby);

}  // namespace parlor::dialects::jungle
