#pragma once

#include "frontends/admin/reloaded.h"
#include "net/link_set.h"
#include "session/sessions.h"

namespace parlor::admin {

/// What the loops of a server share. Any of them may call these.
struct Host {
  std::function<std::vector<std::string>()> doors;
  std::function<bool()> ready;
  std::function<void()> drain;
  std::function<void(WithReloaded)> reload;  // which may be called on any thread
};

/// The parts of one loop. An operation starts on the loop that its request came to, and asks the others by message.
struct LoopParts {
  std::shared_ptr<const Host> host;
  const net::LinkSet& links;
  session::Sessions& sessions;

  cluster::Messenger& messenger() const { return sessions.messenger(); }
  room::Rooms& rooms() const { return sessions.rooms(); }
  store::DbClient& db() const { return sessions.db(); }
};

}  // namespace parlor::admin
