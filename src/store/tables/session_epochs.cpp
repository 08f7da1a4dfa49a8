#include "store/tables/session_epochs.h"

#include "store/sealed.h"
#include "store/tables/cluster.h"
#include "store/tables/sessions.h"

namespace parlor::store {
namespace {

// The stored names call an epoch a "stint".
const Table epochs_table{"parlor_stints", {"session"}, {"node", "stint", "outcome"}};

void expect_current(std::int64_t rows_matched) {
  if (rows_matched != 1) throw SqlError("it is for a session that has asked again, or moved to another node");
}

}  // namespace

void add_session_epoch(Sql& sql, std::int64_t session, std::int64_t node) {
  sql.run_on(epochs_table, "INSERT INTO parlor_stints (session, node, stint, outcome) VALUES (?, ?, ?, '')",
             {session, node, first_epoch});
}

std::optional<SessionEpoch> lock_session_epoch(Sql& sql, std::int64_t session) {
  std::optional<SessionEpoch> found;
  sql.each(sql.engine().for_update("SELECT node, stint, room, last_call, outcome FROM parlor_stints WHERE session = ?"),
           {session}, [&](const Row& row) {
             found = {.node = row.integer(0), .number = row.integer(1), .sealed_outcome = row.text(4)};
             if (!row.bytes(2).empty()) found->room = row.text(2);
             if (!found->sealed_outcome.empty()) found->call = row.integer(3);
           });
  return found;
}

bool begin_session_epoch(Sql& sql, std::int64_t session, std::int64_t node, std::int64_t number) {
  return sql.run_on(epochs_table,
                    "UPDATE parlor_stints SET node = ?, stint = ?, orphaned_at = NULL WHERE session = ? AND stint = ?",
                    {node, number, session, number - 1}) == 1;
}

void release_session(Sql& sql, std::int64_t session, std::int64_t node) {
  sql.run_on(epochs_table, "UPDATE parlor_stints SET node = 0 WHERE session = ? AND node = ?", {session, node});
}

bool has_session_epochs(Sql& sql) { return sql.number("SELECT session FROM parlor_stints LIMIT 1").has_value(); }
void delete_session_epoch(Sql& sql, std::int64_t session) {
  sql.run_on(epochs_table, "DELETE FROM parlor_stints WHERE session = ?", {session});
}

void delete_session_epochs(Sql& sql) { sql.run("DELETE FROM parlor_stints"); }

void expect_session_epoch(Sql& sql, std::int64_t session, std::int64_t number) {
  expect_current(sql.run_on(epochs_table, "UPDATE parlor_stints SET stint = stint WHERE session = ? AND stint = ?",
                            {session, number}));
}

void note_room_call(Sql& sql, std::int64_t session, std::int64_t number, std::int64_t call, const Data& outcome) {
  expect_current(sql.run_on(epochs_table,
                            "UPDATE parlor_stints SET last_call = ?, outcome = ? WHERE session = ? AND stint = ?",
                            {call, Blob{seal(outcome)}, session, number}));
}

void note_arrival(Sql& sql, std::int64_t session, std::string_view room) {
  sql.run_on(epochs_table, "UPDATE parlor_stints SET room = ? WHERE session = ?", {room, session});
}

void note_departure(Sql& sql, std::int64_t session, std::string_view room) {
  sql.run_on(epochs_table, "UPDATE parlor_stints SET room = NULL WHERE session = ? AND room = ?", {session, room});
}

void note_closure(Sql& sql, std::string_view room) {
  sql.run_on(epochs_table, "UPDATE parlor_stints SET room = NULL WHERE room = ?", {room});
}

/// Each change checks its row again, since a node may have claimed the session meanwhile. A row keeps its node, so that
/// nobody claims the session while their map still has that node, and their rooms may still hold its requests.
bool delete_orphaned_sessions(Sql& sql, Millis now, Millis linger) {
  bool found_any = false;
  for (const std::int64_t node : sql.numbers("SELECT DISTINCT node FROM parlor_stints WHERE orphaned_at IS NULL")) {
    if (is_node_admitted(sql, node)) continue;
    for (const std::int64_t session :
         sql.numbers("SELECT session FROM parlor_stints WHERE orphaned_at IS NULL AND node = ? LIMIT 100", {node})) {
      sql.run("UPDATE parlor_stints SET orphaned_at = ? WHERE session = ? AND node = ?", {now, session, node});
      found_any = true;
    }
  }

  constexpr Millis unaware_ms = 60'000;  // A client may stay with its node for a while after that node is expelled.
  const Millis before = now - linger - unaware_ms;
  for (const std::int64_t session :
       sql.numbers("SELECT session FROM parlor_stints WHERE orphaned_at < ? LIMIT 100", {before})) {
    if (sql.run("DELETE FROM parlor_stints WHERE session = ? AND orphaned_at < ?", {session, before}) == 1)
      delete_session(sql, session);
    found_any = true;
  }
  return found_any;
}

}  // namespace parlor::store
