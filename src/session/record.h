// A session as the database holds it.
#pragma once

#include "protocol/player.h"
#include "session/backlog.h"
#include "session/token.h"
#include "store/tables/sessions.h"

namespace parlor::session {

struct Identity {
  Player who;
  std::optional<std::int64_t> account{};  // A guest who has no token has none.
  std::string token_hash{};               // This is for the saved token that the session used or was given, if any.
};
PARLOR_FIELDS(Identity, who, account, token_hash)

struct Record {
  TokenHash token;
  std::optional<Identity> identity;
  CallId last_call = 0;
  Data outcomes;  // These are for unacknowledged calls, in a flat list of id, refused and data.

  store::Receipt receipt() const;
};
PARLOR_FIELDS(Record, token, identity, last_call, outcomes)

/// Returns the newest outcomes that fit a record. It leaves out secrets and long results.
Data outcomes_to_store(const Backlog& backlog);
/// Throws BadValue.
std::vector<Reply> stored_replies(const Record& record, Node last_outcome);

}  // namespace parlor::session
