#pragma once

#include "net/workers.h"
#include "protocol/outcome.h"
#include "protocol/session_address.h"
#include "store/tables/sessions.h"

namespace parlor::journal {

/// Who asks a room for something, and what to store of their session if the request takes effect.
struct Caller {
  SessionAddress from{};
  std::int64_t call = 0;
  std::optional<store::Receipt> receipt{};
  net::ClientKey client = 0;
  bool may_start_ticks = true;

  // These two are for a caller that is no session, and is on the room's node.
  std::vector<SessionAddress> party{};  // It brings these members in.
  std::function<void(const Outcome&)> on_outcome{};
};
PARLOR_FIELDS(Caller, from, call, receipt, client, may_start_ticks)

}  // namespace parlor::journal
