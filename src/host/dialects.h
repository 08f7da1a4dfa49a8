#pragma once

#include <span>

#include "host/server_core.h"

namespace parlor::host {

struct Dialect {
  using MakeProtocol = std::function<std::unique_ptr<net::Protocol>(net::Link&, session::Sessions&)>;

  std::string_view name;
  std::uint16_t default_port;
  /// Called once for a server. The result owns whatever the dialect's links share, and has to outlive the loops.
  MakeProtocol (*open)(const Settings&, ServerCore&);
};

extern const std::span<const Dialect> known_dialects;

}  // namespace parlor::host
