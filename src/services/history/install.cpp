#include "services/history/counts.h"
#include "services/history/missed_results.h"
#include "services/history/records.h"
#include "services/players/players.h"
#include "services/registry.h"

namespace parlor::services::history {
namespace {

const store::Table history_table{"parlor_history", {"player", "journal"}, {}};

struct ProfileArgs {
  std::optional<std::string> player;
};
PARLOR_FIELDS(ProfileArgs, player)

void profile(Call<Profile> call, const ProfileArgs& args) {
  const std::optional<session::Identity>& self = call.session.identity();
  if (!args.player && !self) return call.refuse(unauthenticated());
  const std::string player = args.player ? *args.player : self->who.player;
  const auto name = self && self->who.player == player ? std::optional(self->who.name) : std::nullopt;
  call.query([player, name](store::Sql& sql) { return find_profile(sql, player, name); }, Request::Sees::results);
}

void list_matches(Call<History> call, const HistoryArgs& args) {
  if (!args.player && !call.session.identity()) return call.refuse(unauthenticated());
  const std::string player = args.player ? *args.player : call.who().player;
  call.query([player, args](store::Sql& sql) { return find_history(sql, player, args); }, Request::Sees::results);
}

void replay(Call<ReplayPage> call, const ReplayArgs& args) {
  call.query([args](store::Sql& sql) { return find_replay(sql, args); });
}

void add_to_histories(store::Sql& sql, const journal::MatchEnded& match) {
  for (const journal::Participant& who : match.participants) {
    lock_player(sql, who.player);
    if (players::was_deleted(sql, who.player)) continue;
    sql.upsert(history_table, {who.player, match.journal});
    if (!who.excused) add_counts(sql, who.player, match.game, {.played = 1, .won = who.side_won && !who.quit ? 1 : 0});
    players::note_activity(sql, who.player, match.finished_at);
  }
}

bool delete_expired_matches(Millis retention_ms, store::Sql& sql, Millis now) {
  constexpr std::int64_t limit = 100;
  constexpr std::int64_t frame_limit = 20'000;
  if (store::delete_frames_before(sql, now - retention_ms, limit, frame_limit)) return true;
  const std::vector<std::int64_t> journals = store::delete_matches_before(sql, now - retention_ms, limit);
  for (const std::int64_t journal : journals) {
    sql.run("DELETE FROM parlor_history WHERE journal = ?", {journal});
    sql.run("DELETE FROM parlor_missed_results WHERE journal = ?", {journal});
  }
  return !journals.empty();
}

}  // namespace

void install(Registry& registry) {
  registry.schema.add(5, {
                             R"(CREATE TABLE IF NOT EXISTS parlor_stats (
         player {key} NOT NULL, game {key} NOT NULL, played BIGINT NOT NULL, won BIGINT NOT NULL,
         PRIMARY KEY (player, game)) {clustered})",
                             R"(CREATE TABLE IF NOT EXISTS parlor_history (
         player {key} NOT NULL, journal BIGINT NOT NULL,
         PRIMARY KEY (player, journal), UNIQUE (journal, player)) {clustered})",
                         });
  registry.schema.add(6, {
                             R"(CREATE TABLE IF NOT EXISTS parlor_missed_results (
         player {key} NOT NULL, journal BIGINT NOT NULL,
         PRIMARY KEY (player, journal), UNIQUE (journal, player)) {clustered})",
                         });

  for (const char* table : {"parlor_stats", "parlor_history", "parlor_missed_results"})
    registry.delete_with_player(table);
  registry.on_sweep(std::bind_front(delete_expired_matches, registry.settings.retention_ms));
  registry.on_announcement(add_to_histories);
  registry.on_announcement(keep_missed_result);
  registry.on_loop_start(tell_missed_results_on);

  registry.add_route("player.profile", profile, Who::anyone);
  registry.add_route("player.history", list_matches, Who::anyone);
  registry.add_route("match.replay", replay, Who::anyone);
}

}  // namespace parlor::services::history
