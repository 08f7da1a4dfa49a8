#pragma once

#include <span>

#include "host/server_core.h"

namespace parlor::host {

struct Dialect {
  using MakeProtocol = std::function<std::unique_ptr<net::Protocol>(net::Link&, services::LoopContext&)>;

  std::string_view name;
  std::uint16_t default_port;
  /// It is null if an author's handlers cannot take the dialect's messages.
  const services::handlers::Framing* framing;
  /// It is called once for a server. The result owns whatever the dialect's links share, and has to outlive the loops.
  MakeProtocol (*open)(const Settings&, ServerCore&);
};

extern const std::span<const Dialect> known_dialects;

/// Returns a directory to which handlers can be added, for these dialects' messages too.
services::handlers::Directory empty_directory();

}  // namespace parlor::host
