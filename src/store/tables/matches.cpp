#include "store/tables/matches.h"

#include "store/tables/frames.h"
#include "store/tables/rooms.h"

namespace parlor::store {
namespace {

const Table matches_table{
    "parlor_matches", {"journal"}, {"id", "game", "rules_version", "finished_at", "summary", "ending"}};

}  // namespace

void put_match(Sql& sql, const StoredMatch& match) {
  sql.upsert(matches_table, {match.journal, match.id, match.game, match.rules_version, match.finished_at,
                             Blob{match.sealed_summary}, Blob{match.sealed_ending}});
}

std::optional<StoredMatch> find_match(Sql& sql, std::string_view id) {
  std::optional<StoredMatch> match;
  sql.each("SELECT journal, id, game, rules_version, finished_at, summary, ending FROM parlor_matches WHERE id = ?",
           {id}, [&](const Row& row) {
             match = {row.integer(0), row.text(1), row.text(2), row.integer(3),
                      row.integer(4), row.text(5), row.text(6)};
           });
  return match;
}

bool delete_frames_before(Sql& sql, Millis time, std::int64_t matches, std::int64_t frames) {
  std::vector<std::string> expired;
  sql.each("SELECT id, finished_at FROM parlor_matches ORDER BY journal LIMIT ?", {matches}, [&](const Row& row) {
    if (row.integer(1) < time) expired.push_back(row.text(0));
  });
  for (const std::string& match : expired) {
    frames -= delete_first_frames(sql, match, frames);
    if (frames <= 0) return true;
  }
  return false;
}

std::vector<std::int64_t> delete_matches_before(Sql& sql, Millis time, std::int64_t limit) {
  std::vector<std::int64_t> journals;
  // Journals are numbered as their matches begin, which is near enough the order of their ends.
  sql.each("SELECT journal, finished_at FROM parlor_matches ORDER BY journal LIMIT ?", {limit}, [&](const Row& row) {
    if (row.integer(1) < time) journals.push_back(row.integer(0));
  });
  for (const std::int64_t journal : journals) {
    sql.run("DELETE FROM parlor_matches WHERE journal = ?", {journal});
    delete_journal(sql, journal);
  }
  return journals;
}

}  // namespace parlor::store
