// How rooms tell services what has happened. A room stores an announcement in the commit of its cause, and goes on.
// A service takes it out in the transaction that acts on it, so it takes effect exactly once.
#pragma once

#include <set>

#include "parlor/game.h"
#include "store/sql.h"

namespace parlor::journal {

struct Participant {
  std::string player;
  std::string name;
  bool side_won = false;
  bool quit = false;
  bool excused = false;  // The match is then in the player's history, but not in the counts.
  int side = 0;          // The players of one side are rated as a team.
  int place = 0;         // This is the side's place. Lower is better.
};
PARLOR_FIELDS(Participant, player, name, side_won, quit, excused, side, place)

struct MatchEnded {
  static constexpr std::string_view name = "match_ended";
  std::int64_t journal = 0;
  std::string game;
  Millis finished_at = 0;
  bool rated = false;
  std::vector<Participant> participants;
  std::vector<std::string> lineup{};  // These players began the match. It is empty if nobody could join later.
};
PARLOR_FIELDS(MatchEnded, journal, game, finished_at, rated, participants, lineup)

/// These players have left a room, and may not know how its last match ended.
struct ResultMissed {
  static constexpr std::string_view name = "result_missed";
  std::string match;
  std::vector<std::string> players;
};
PARLOR_FIELDS(ResultMissed, match, players)

using Announcement = std::variant<MatchEnded, ResultMissed>;

/// `id` comes from Backend::new_id(), and gives the order.
void announce(store::Sql& sql, std::int64_t id, const Announcement& announcement);

/// Postponed announcements do not count.
bool has_announcements(store::Sql& sql);

/// Removes the oldest few, and passes each to `apply`. If another transaction is doing the same, it waits for that one.
/// Returns whether there may be more.
///
/// One that `apply` fails on must not hold up the others. Its id is added to `failed`, and this throws StartOver. Given
/// the same set, the next run postpones it.
bool take_announcements(store::Sql& sql, std::set<std::int64_t>& failed,
                        const std::function<void(const Announcement&)>& apply);

void retry_postponed_announcements(store::Sql& sql);

}  // namespace parlor::journal
