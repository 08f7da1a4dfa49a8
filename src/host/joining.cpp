#include "host/joining.h"

#include "base/log.h"
#include "host/service_list.h"
#include "journal/recovery.h"
#include "platform/machine.h"
#include "services/players/players.h"

namespace parlor::host {
namespace {

/// When a cluster takes a lone server's database over, this lets its clients resume on any node, in their rooms.
void give_epochs_to_lone_sessions(store::Sql& sql, const match::Catalog& games) {
  store::Transaction transaction(sql, store::Access::write);
  if (store::has_session_epochs(sql)) return;  // A lone server deletes them all, so a cluster has had it since.
  const std::vector<store::StoredSession> sessions = store::load_sessions_without_epoch(sql);
  if (sessions.empty()) return;

  for (const store::StoredSession& session : sessions) store::add_session_epoch(sql, session.id, 0);
  const journal::RecoveredRooms recovered =
      journal::recover_rooms(sql, games, cluster::Shards().set(), services::players::mark_if_guest);
  for (const journal::RecoveredRoom& room : recovered.rooms) {
    for (const match::Member& member : room.state.data().members)
      store::note_arrival(sql, static_cast<std::int64_t>(member.id), room.state.data().room);
  }
  transaction.commit();
}

}  // namespace

std::vector<cluster::GameVersion> versions_of(const match::Catalog& games) {
  std::vector<cluster::GameVersion> versions;
  for (const auto& [name, rules] : games) versions.push_back({name, rules->info().rules_version});
  return versions;
}

cluster::NodeInfo node_info_for(std::string host, std::size_t loops, const match::Catalog& games) {
  return {.host = std::move(host), .loops = static_cast<std::uint32_t>(loops), .games = versions_of(games)};
}

cluster::Admission join_cluster(store::Sql& sql, const store::Location& database, std::size_t loops,
                                const match::Catalog& games) {
  const cluster::NodeInfo node = node_info_for(platform::host_name(), loops, games);
  cluster::prepare_to_enrol(sql, schema(), node);
  give_epochs_to_lone_sessions(sql, games);
  cluster::Admission admission = cluster::enrol(*store::connect_mysql(database.url, {.is_in_cluster = true}), node);
  log::info("this is node {} of a cluster", admission.membership.node);
  return admission;
}

}  // namespace parlor::host
