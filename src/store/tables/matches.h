// The finished matches. Each keeps its journal, which is its replay.
#pragma once

#include "parlor/game.h"
#include "store/sql.h"

namespace parlor::store {

struct StoredMatch {
  std::int64_t journal = 0;
  std::string id;
  std::string game;
  std::int64_t rules_version = 0;  // It is 0 if the match cannot be run again from its journal.
  Millis finished_at = 0;
  std::string sealed_summary;
  std::string sealed_ending;
};

void put_match(Sql& sql, const StoredMatch& match);
std::optional<StoredMatch> find_match(Sql& sql, std::string_view id);

/// Deletes up to so many frames of the matches that delete_matches_before() would delete. Returns whether there may be
/// more.
bool delete_frames_before(Sql& sql, Millis time, std::int64_t matches, std::int64_t frames);
/// Deletes a few of the matches that ended before that time, and returns their journals' numbers.
std::vector<std::int64_t> delete_matches_before(Sql& sql, Millis time, std::int64_t limit);

}  // namespace parlor::store
