#pragma once

#include "frontends/admin/reloaded.h"
#include "net/link_set.h"
#include "net/tls/handshake_counts.h"
#include "net/udp/channel_set.h"
#include "services/loop_context.h"
#include "services/settings.h"

namespace parlor::services::handlers {
class Handlers;
}

namespace parlor::admin {

class FailureCounter;

/// What the loops of a server share. Any of them may call these.
struct Host {
  std::function<std::vector<std::string>()> frontends;
  std::function<bool()> ready;
  std::function<void()> drain;
  std::function<void()> stop;
  std::function<void(WithReloaded)> reload;  // The callback may be called on any thread.
  const net::HandshakeCounts* handshakes;    // It is null without TLS.
};

/// The parts of one loop. An operation starts on the loop that its request came to, and asks the others by message.
struct LoopParts {
  std::shared_ptr<const Host> host;
  const net::LinkSet& links;
  const net::ChannelSet& channels;
  services::LoopContext& context;
  const services::handlers::Handlers& handlers;
  const services::Settings& settings;
  std::shared_ptr<FailureCounter> failures{};  // site() sets this.

  cluster::Messenger& messenger() const { return context.messenger; }
  room::Rooms& rooms() const { return context.rooms; }
  session::Sessions& sessions() const { return context.sessions; }
  store::DbClient& db() const { return context.db; }
};

}  // namespace parlor::admin
