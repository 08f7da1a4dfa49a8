#pragma once

#include <functional>

#include "net/workers.h"
#include "room/session_sender.h"
#include "store/session_table.h"

namespace parlor::room {

/// Who asks, and what to store of their session if the request takes effect.
struct Caller {
  SessionAddress from{};
  std::int64_t call = 0;
  std::optional<store::Receipt> receipt{};
  net::ClientKey client = 0;
  bool may_start_ticks = true;
  // For a caller that is no session, and is on the room's node.
  std::vector<SessionAddress> party{};  // whom it brings in
  std::function<void(const Outcome&)> on_outcome{};
};
PARLOR_FIELDS(Caller, from, call, receipt, client, may_start_ticks)

/// Something for a room to do. A chore is an input that the room has job of by itself.
struct Job {
  enum class Kind { request, chore, look, refresh };
  Kind kind;
  Caller caller;
  match::Action action{};
  cluster::Revision revision = 0;  // of the map under which a request was taken

  bool is_request_from_before(cluster::Revision other) const { return kind == Kind::request && revision < other; }
};

}  // namespace parlor::room
