#include "services/history/counts.h"

namespace parlor::services::history {

using store::Params;
using store::Row;
using store::Sql;

Counts find_counts(Sql& sql, std::string_view player, std::string_view game) {
  Counts counts;
  sql.each("SELECT played, won FROM parlor_stats WHERE player = ? AND game = ?", {player, game},
           [&](const Row& row) { counts = {row.integer(0), row.integer(1)}; });
  return counts;
}

void add_counts(Sql& sql, std::string_view player, std::string_view game, Counts more) {
  const Params values{more.played, more.won, player, game};
  if (sql.run("UPDATE parlor_stats SET played = played + ?, won = won + ? WHERE player = ? AND game = ?", values) ==
      0) {
    sql.run("INSERT INTO parlor_stats (played, won, player, game) VALUES (?, ?, ?, ?)", values);
  }
}

}  // namespace parlor::services::history
