#include "store/tables/rooms.h"

#include <algorithm>
#include <map>
#include <unordered_map>

#include "store/tables/session_epochs.h"

namespace parlor::store {

namespace {

const Table rooms_table{"parlor_rooms", {"room"}, {"game", "rules_version", "journal", "seq", "snapshot"}};
const Table journal_table{"parlor_journal", {"journal", "seq"}, {"input", "frame"}};

}  // namespace

void put_snapshot(Sql& sql, const Snapshot& snapshot) {
  sql.upsert(rooms_table, {snapshot.room, snapshot.game, snapshot.rules_version, snapshot.journal, snapshot.seq,
                           Blob{snapshot.sealed_state}});
}

void delete_room(Sql& sql, std::string_view room) {
  sql.run_on(rooms_table, "DELETE FROM parlor_rooms WHERE room = ?", {room});
  note_closure(sql, room);
}

void append(Sql& sql, const Entry& entry) {
  sql.upsert(journal_table, {entry.journal, entry.seq, Blob{entry.sealed_input}, Blob{entry.sealed_frame}});
}

void delete_journal(Sql& sql, std::int64_t journal) {
  sql.run_on(journal_table, "DELETE FROM parlor_journal WHERE journal = ?", {journal});
}

void delete_inputs(Sql& sql, std::int64_t journal) {
  sql.run("DELETE FROM parlor_journal WHERE journal = ? AND LENGTH(frame) = 0", {journal});
  sql.run("UPDATE parlor_journal SET input = '' WHERE journal = ? AND LENGTH(input) > 0", {journal});
}

std::vector<StoredRoom> load_rooms(Sql& sql) {
  std::vector<StoredRoom> rooms;
  std::unordered_map<std::int64_t, std::size_t> by_journal;
  sql.each("SELECT room, game, rules_version, journal, seq, snapshot FROM parlor_rooms", {}, [&](const Row& row) {
    by_journal.emplace(row.integer(3), rooms.size());
    rooms.push_back({{row.text(0), row.text(1), row.integer(2), row.integer(3), row.integer(4), row.text(5)}, {}});
  });
  // CROSS JOIN keeps SQLite from walking the journals of every finished match.
  sql.each(
      "SELECT j.journal, j.seq, j.input FROM parlor_rooms r CROSS JOIN parlor_journal j "
      "ON j.journal = r.journal AND j.seq > r.seq",
      {}, [&](const Row& row) {
        rooms[by_journal.at(row.integer(0))].entries.push_back({row.integer(0), row.integer(1), row.text(2)});
      });
  for (StoredRoom& room : rooms) std::ranges::sort(room.entries, {}, &Entry::seq);
  return rooms;
}

std::vector<StoredRoom> load_rooms(Sql& sql, const std::function<bool(std::string_view room)>& is_wanted) {
  std::vector<StoredRoom> rooms;
  bool wants_all = true;
  for (const std::string& room : sql.texts("SELECT room FROM parlor_rooms")) {
    if (is_wanted(room)) {
      rooms.push_back({{.room = room}, {}});
    } else {
      wants_all = false;
    }
  }
  if (wants_all) return load_rooms(sql);  // That takes two queries, and not two for each room.
  for (auto& [snapshot, entries] : rooms) {
    const std::string room = snapshot.room;
    sql.each("SELECT game, rules_version, journal, seq, snapshot FROM parlor_rooms WHERE room = ?", {room},
             [&, &into = snapshot](const Row& row) {
               into = {room, row.text(0), row.integer(1), row.integer(2), row.integer(3), row.text(4)};
             });
    entries = load_entries(sql, snapshot.journal, snapshot.seq + 1, INT32_MAX);
  }
  return rooms;
}

std::vector<Entry> load_entries(Sql& sql, std::int64_t journal, std::int64_t seq, std::int64_t limit) {
  std::vector<Entry> entries;
  sql.each("SELECT seq, input, frame FROM parlor_journal WHERE journal = ? AND seq >= ? ORDER BY seq LIMIT ?",
           {journal, seq, limit},
           [&](const Row& row) { entries.push_back({journal, row.integer(0), row.text(1), row.text(2)}); });
  return entries;
}

std::vector<Entry> load_replay_steps(Sql& sql, std::int64_t journal, std::int64_t seq, std::int64_t limit) {
  std::vector<Entry> entries;
  sql.each(
      "SELECT seq, frame FROM parlor_journal WHERE journal = ? AND seq >= ? AND LENGTH(frame) > 0 ORDER BY seq LIMIT ?",
      {journal, seq, limit}, [&](const Row& row) { entries.push_back({journal, row.integer(0), {}, row.text(1)}); });
  return entries;
}

void set_aside(Sql& sql, std::string_view room, std::string_view reason) {
  sql.run(
      "REPLACE INTO parlor_set_aside (room, game, rules_version, journal, seq, snapshot, reason) "
      "SELECT room, game, rules_version, journal, seq, snapshot, ? FROM parlor_rooms WHERE room = ?",
      {Blob{reason}, room});
  delete_room(sql, room);
}

std::vector<std::string> take_back_rooms(Sql& sql, std::string_view game, std::string_view reason) {
  std::map<std::string, std::int64_t> journal_of;
  sql.each(
      "SELECT room, journal FROM parlor_set_aside WHERE game = ? AND reason = ? AND room NOT IN "
      "(SELECT room FROM parlor_rooms)",
      {game, Blob{reason}}, [&](const Row& row) { journal_of.emplace(row.text(0), row.integer(1)); });
  std::vector<std::string> rooms;
  for (const auto& [room, journal] : journal_of) {
    sql.run(
        "INSERT INTO parlor_rooms (room, game, rules_version, journal, seq, snapshot) "
        "SELECT room, game, rules_version, journal, seq, snapshot FROM parlor_set_aside WHERE journal = ? AND room = ?",
        {journal, room});
    sql.run("DELETE FROM parlor_set_aside WHERE journal = ? AND room = ?", {journal, room});
    rooms.push_back(room);
  }
  return rooms;
}

}  // namespace parlor::store
