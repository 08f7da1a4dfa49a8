#include "services/ratings/leaderboard.h"
#include "services/ratings/ratings.h"
#include "services/registry.h"

namespace parlor::services::ratings {
namespace {

struct TopArgs {
  std::string game;
  std::optional<int> limit;
};
PARLOR_FIELDS(TopArgs, game, limit)

void answer_with_board(const Call<Leaderboard>& call, const BoardQuery& query) {
  call.query([query](store::Sql& sql) { return leaderboard(sql, query); }, Request::Sees::results);
}

void top(Call<Leaderboard> call, const TopArgs& args) {
  answer_with_board(call, {.game = args.game, .limit = args.limit});
}

void around(Call<Leaderboard> call, const BoardQuery& args) {
  if (args.player) return answer_with_board(call, args);
  if (!call.session.identity()) return call.refuse(unauthenticated());
  answer_with_board(call, {args.game, call.who().player, args.limit});
}

void on_match_ended(store::Sql& sql, const journal::MatchEnded& match) {
  if (!match.rated) return;
  rate_match(sql, match.game, match.participants);
  add_lineup(sql, match);
}

void rename(store::Sql& sql, const Player& who) {
  sql.run("UPDATE parlor_ratings SET name = ? WHERE player = ?", {who.name, who.player});
}

}  // namespace

void install(Registry& registry) {
  registry.schema.add(5, {
                             R"(CREATE TABLE IF NOT EXISTS parlor_ratings (
         player {key} NOT NULL, game {key} NOT NULL, name {text} NOT NULL, mu BIGINT NOT NULL,
         sigma BIGINT NOT NULL, rating BIGINT NOT NULL, last_change BIGINT NOT NULL,
         PRIMARY KEY (player, game), UNIQUE (game, rating, player)) {clustered})",
                             R"(CREATE TABLE IF NOT EXISTS parlor_rating_counts (
         game {key} NOT NULL, rating BIGINT NOT NULL, players BIGINT NOT NULL,
         PRIMARY KEY (game, rating)) {clustered})",
                         });
  registry.schema.add(6, {
                             R"(CREATE TABLE IF NOT EXISTS parlor_lineups (
         player {key} NOT NULL, lineup {key} NOT NULL, journal BIGINT NOT NULL, finished_at BIGINT NOT NULL,
         PRIMARY KEY (player, lineup, journal), UNIQUE (finished_at, journal, player)) {clustered})",
                         });

  registry.on_delete_player(delete_ratings);
  registry.delete_with_player("parlor_lineups");
  registry.on_sweep(delete_old_lineups);
  registry.on_rename(rename);
  registry.on_announcement(on_match_ended);

  registry.add_route("leaderboard.top", top, Who::anyone);
  registry.add_route("leaderboard.around", around, Who::anyone);
}

}  // namespace parlor::services::ratings
