#include "session/enrolment.h"

#include "journal/recovery.h"
#include "store/session_epochs.h"
#include "store/session_table.h"

namespace parlor::session {

void enrol_lone_sessions(store::Sql& sql, const match::Catalog& games) {
  if (store::has_session_epochs(sql)) return;  // a lone server deletes them all
  const std::vector<store::StoredSession> sessions = store::load_sessions(sql);
  if (sessions.empty()) return;
  for (const store::StoredSession& session : sessions) store::add_session_epoch(sql, session.id, 0);
  for (const journal::Recovered& room : journal::recover_shards(sql, games, cluster::Shards().set()).rooms) {
    for (const match::Member& member : room.state.data().members)
      store::note_arrival(sql, static_cast<std::int64_t>(member.id), room.state.data().room);
  }
}

}  // namespace parlor::session
