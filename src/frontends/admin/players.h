// The players who are signed in, on any node.
#pragma once

#include "frontends/admin/operations.h"
#include "frontends/admin/search.h"
#include "services/players/accounts.h"

namespace parlor::admin {

struct PlayerRow : Player {
  bool online = false;
  std::optional<std::string> room;
};
BOOST_DESCRIBE_STRUCT(PlayerRow, (parlor::Player), (online, room))

// In these two, `done` hears only of a failure.
void find_signed_in(const LoopParts& parts, const Search& wanted, const Done& done,
                    const std::function<void(std::vector<PlayerRow>)>& then);
void find_session(const LoopParts& parts, const std::string& player, const Done& done,
                  const std::function<void(const std::optional<PlayerRow>&)>& then);

/// Ends the account's session, if it has one, and then the operation with `result`.
void expel_account(const LoopParts& parts, const services::players::Account& account, const Refusal& goodbye,
                   const Outcome& result, const Done& done);

}  // namespace parlor::admin
