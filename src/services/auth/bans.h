// These run inside a transaction, off the loops.
#pragma once

#include "services/players/accounts.h"

namespace parlor::services::auth {

struct Ban {
  std::string player;
  std::string name;
  std::string reason;
  Millis banned_at = 0;
  bool guest = false;
};
PARLOR_FIELDS(Ban, player, name, reason, banned_at, guest)

/// Replaces any earlier ban. The account's session can no longer be restored, after a crash or on another node.
void add_ban(store::Sql& sql, const players::Account& account, std::string_view reason, Millis now);
/// Returns false if there was no ban.
bool lift_ban(store::Sql& sql, std::string_view player);
/// Returns the newest bans whose account has `part` in its name, in any letter case, or in its id.
std::vector<Ban> find_bans(store::Sql& sql, const std::string& part, std::int64_t limit);

Refusal banned(std::string_view reason);
Verdict check_not_banned(store::Sql& sql, std::string_view player);

}  // namespace parlor::services::auth
