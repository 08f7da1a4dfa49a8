#pragma once

#include "services/call.h"
#include "services/players/accounts.h"

namespace parlor::services::auth {

using FindAccount = std::function<std::optional<players::Account>(store::Sql&)>;
using Self = std::optional<session::Identity>;

Refusal bad_credentials();

// These two run in a session's transaction, and change who it is.
Outcome sign_in(store::Sql& sql, Self& self, MemberId session, const players::Account& account,
                std::string token_hash = {});
void sign_out(store::Sql& sql, Self& self, MemberId session);

/// Logs in to the account that `find` gives, ends its earlier session, and takes its place in its room. It ends the
/// call.
void take_account_over(const Request& request, FindAccount find, std::string token_hash = {});

}  // namespace parlor::services::auth
