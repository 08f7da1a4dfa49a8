#include "store/tables/sessions.h"

#include "store/sealed.h"
#include "store/tables/session_epochs.h"

namespace parlor::store {

namespace {

const Table sessions_table{"parlor_sessions", {"id"}, {"account", "record", "outcome"}};
const Table places_table{"parlor_places", {"player"}, {"room"}};

}  // namespace

void put_session(Sql& sql, const Receipt& receipt, const Data& outcome) {
  sql.upsert(sessions_table, {receipt.session, receipt.account, Blob{seal(receipt.record)}, Blob{seal(outcome)}});
}

void delete_session(Sql& sql, std::int64_t id) {
  delete_session_epoch(sql, id);
  sql.run_on(sessions_table, "DELETE FROM parlor_sessions WHERE id = ?", {id});
}

std::optional<StoredSession> find_session(Sql& sql, std::int64_t id) {
  std::optional<StoredSession> found;
  sql.each(
      "SELECT record, outcome FROM parlor_sessions s WHERE id = ? AND (account IS NULL OR EXISTS "
      "(SELECT 1 FROM parlor_accounts a WHERE a.id = s.account AND a.session = s.id))",
      {id}, [&](const Row& row) { found = {id, row.text(0), row.text(1)}; });
  return found;
}

std::vector<std::int64_t> find_replaced_sessions(Sql& sql, std::int64_t node) {
  std::vector<std::int64_t> ids;
  sql.each(
      "SELECT s.id FROM parlor_stints t JOIN parlor_sessions s ON s.id = t.session JOIN parlor_accounts a "
      "ON a.id = s.account WHERE t.orphaned_at IS NULL AND t.node = ? AND (a.session IS NULL OR a.session <> s.id)",
      {node}, [&](const Row& row) { ids.push_back(row.integer(0)); });
  return ids;
}

std::vector<StoredSession> load_sessions_without_epoch(Sql& sql) {
  std::vector<StoredSession> sessions;
  std::vector<std::int64_t> replaced;
  sql.each(
      "SELECT id, record, outcome, account IS NULL OR EXISTS "
      "(SELECT 1 FROM parlor_accounts a WHERE a.id = s.account AND a.session = s.id) "
      "FROM parlor_sessions s WHERE NOT EXISTS (SELECT 1 FROM parlor_stints e WHERE e.session = s.id)",
      {}, [&](const Row& row) {
        if (row.integer(3) != 0) {
          sessions.push_back({row.integer(0), row.text(1), row.text(2)});
        } else {
          replaced.push_back(row.integer(0));
        }
      });
  for (const std::int64_t id : replaced) delete_session(sql, id);
  return sessions;
}

void note_place(Sql& sql, std::string_view player, std::string_view room) {
  sql.run_on(places_table,
             "REPLACE INTO parlor_places (player, room) SELECT player, ? FROM parlor_accounts WHERE player = ?",
             {room, player});
}

std::optional<std::string> find_place(Sql& sql, std::string_view player) {
  std::optional<std::string> room;
  sql.each("SELECT room FROM parlor_places WHERE player = ?", {player}, [&](const Row& row) { room = row.text(0); });
  return room;
}

}  // namespace parlor::store
