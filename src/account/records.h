// What anyone may look up: a player's counts and history, and finished matches. These run off the loops.
#pragma once

#include "room/session_sender.h"
#include "store/sql.h"

namespace parlor::account {

struct HistoryQuery {
  std::optional<std::string> player;
  std::optional<std::string> after;  // a match id
  std::optional<int> limit;
};
PARLOR_FIELDS(HistoryQuery, player, after, limit)

struct ReplayQuery {
  std::string match;
  std::optional<std::int64_t> from;
};
PARLOR_FIELDS(ReplayQuery, match, from)

/// The name of a guest without a token is not stored, so `guest_name` supplies it when the caller knows it.
Outcome profile(store::Sql& sql, const std::string& player, const std::optional<std::string>& guest_name);
Outcome history(store::Sql& sql, const HistoryQuery& query);
Outcome replay(store::Sql& sql, const ReplayQuery& query);

}  // namespace parlor::account
