// A session as the database holds it.
#pragma once

#include "protocol/player.h"
#include "session/backlog.h"
#include "session/token.h"
#include "store/session_table.h"

namespace parlor::session {

struct Identity {
  Player who;
  std::optional<std::int64_t> account{};  // none for a guest who has no token
  std::string token_hash{};               // of the saved token that this session used or was given, if any
};
PARLOR_FIELDS(Identity, who, account, token_hash)

struct Record {
  TokenHash token;
  std::optional<Identity> identity;
  CallId last_call = 0;
  Data outcomes;  // of unacknowledged calls, as a flat list of id, refused, data

  store::Receipt receipt() const;
};
PARLOR_FIELDS(Record, token, identity, last_call, outcomes)

/// The newest that fit a record, leaving out secrets and long results.
Data outcomes_to_store(const Backlog& backlog);
/// Throws BadValue.
std::vector<Reply> stored_replies(const Record& record, Node last_outcome);

}  // namespace parlor::session
