// What anyone may look up: a player's counts and history, and finished matches.
#pragma once

#include "journal/journal.h"
#include "protocol/outcome.h"

namespace parlor::services::history {

struct GameRecord {
  std::string game;
  int played = 0;
  int won = 0;
  std::optional<int> rating{};
  std::optional<int> change{};
};
PARLOR_FIELDS(GameRecord, game, played, won, rating, change)

struct Profile {
  std::string player;
  std::optional<std::string> name;
  bool guest = true;
  std::vector<GameRecord> games{};
};
PARLOR_FIELDS(Profile, player, name, guest, games)

struct HistoryArgs {
  std::optional<std::string> player;
  std::optional<std::string> after;  // This is a match's id.
  std::optional<int> limit;
};
PARLOR_FIELDS(HistoryArgs, player, after, limit)

struct History {
  std::vector<MatchSummary> matches;
  std::optional<std::string> next;
};
PARLOR_FIELDS(History, matches, next)

struct ReplayArgs {
  std::string match;
  std::optional<std::int64_t> from;
};
PARLOR_FIELDS(ReplayArgs, match, from)

struct ReplayPage : MatchSummary {
  std::vector<journal::ReplayStep> steps;
  std::optional<std::int64_t> next;
};
BOOST_DESCRIBE_STRUCT(ReplayPage, (MatchSummary), (steps, next))

/// The name of a guest without a token is not stored, so `guest_name` supplies it when the caller knows it.
OrRefusal<Profile> find_profile(store::Sql& sql, const std::string& player,
                                const std::optional<std::string>& guest_name);
OrRefusal<History> find_history(store::Sql& sql, const std::string& player, const HistoryArgs& args);
OrRefusal<ReplayPage> find_replay(store::Sql& sql, const ReplayArgs& args);

}  // namespace parlor::services::history
