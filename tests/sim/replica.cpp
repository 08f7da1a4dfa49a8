#include "sim/replica.h"

#include <set>

#include "journal/recovery.h"
#include "services/players/players.h"
#include "store/sealed.h"

namespace parlor::sim {
namespace {

constexpr std::array logging{
    "CREATE TABLE writes (kind TEXT, room TEXT, game TEXT, seq BIGINT, data BLOB)",
    R"(CREATE TRIGGER log_entry AFTER INSERT ON parlor_journal WHEN NEW.seq > 0 BEGIN
         INSERT INTO writes SELECT 'entry', room, game, NEW.seq, NEW.input FROM parlor_rooms WHERE journal = NEW.journal;
       END)",
    R"(CREATE TRIGGER log_snapshot AFTER INSERT ON parlor_rooms BEGIN
         INSERT INTO writes VALUES ('snapshot', NEW.room, NEW.game, NEW.seq, NEW.snapshot);
       END)",
    R"(CREATE TRIGGER log_frame AFTER INSERT ON parlor_frames WHEN NEW.frame > 0 BEGIN
         INSERT INTO writes (kind, room, seq, data) VALUES ('frame', NEW.match_id, NEW.frame, NEW.data);
       END)",
    R"(CREATE TRIGGER log_changed_frame AFTER UPDATE ON parlor_frames BEGIN
         INSERT INTO writes (kind, room, seq, data) VALUES ('frame', NEW.match_id, NEW.frame, NEW.data);
       END)",
    R"(CREATE TRIGGER log_removal AFTER DELETE ON parlor_rooms BEGIN
         INSERT INTO writes (kind, room) VALUES ('removal', OLD.room);
       END)",
};

struct Write {
  std::string kind;
  store::Snapshot row;
};

}  // namespace

Replica::Replica(store::Sql& disk, const match::Catalog& games) : disk_(disk), games_(games) {
  for (const std::string_view statement : logging) disk.run(statement);
}

void Replica::follow(const Changed& changed) {
  std::vector<Write> writes;
  disk_.each("SELECT kind, room, game, seq, data FROM writes ORDER BY rowid", {}, [&](const store::Row& row) {
    writes.push_back({row.text(0), {row.text(1), row.text(2), 0, 0, row.integer(3), row.text(4)}});
    if (row.bytes(0) == "frame") frames_[{row.text(1), row.integer(3)}] = Data(store::unseal(row.bytes(4)));
  });
  if (writes.empty()) return;
  disk_.run("DELETE FROM writes");

  for (const auto& [kind, row] : writes) {
    if (kind == "entry") {
      take_entry(states_.at(row.room), decode<match::Input>(store::unseal(row.sealed_state)), changed);
    } else if (kind == "snapshot") {
      match::RoomState stored(games_.at(row.game), journal::Journal::state_in(row));
      const bool continues_journal = row.seq > 0 || (stored.runs_frames() && stored.data().tick > 0);
      take_snapshot(std::move(stored), continues_journal, changed);
    } else if (kind == "removal") {
      require(states_.extract(row.room).mapped().data().closed, "room {} was removed, and had not closed", row.room);
    }
  }

  for (auto& [id, state] : states_) take_frames(state, INT64_MAX, changed);
  for (const auto& [key, frame] : frames_)
    require(false, "match {} has stored {} out of turn, or for a second time", key.first, frame.node());

  std::set<MemberId> members;
  for (const auto& [id, state] : states_) {
    for (const match::Member& member : state.data().members) {
      require(members.insert(member.id).second, "a session of {} is in two rooms", member.who.player);
    }
  }
}

void Replica::take_frames(match::RoomState& state, Millis until, const Changed& changed) {
  while (state.runs_frames() && state.next_tick_time() <= until) {
    const auto frame = frames_.extract({state.data().match_id.value(), state.data().tick + 1});
    if (!frame) return;
    const match::Input input{state.data().time, 0, match::RunFrame{frame.mapped()}};
    state.apply(input);
    changed(state, &input);
  }
}

void Replica::take_entry(match::RoomState& state, const match::Input& input, const Changed& changed) {
  take_frames(state, input.time, changed);
  // A frame that ends its match is an entry too.
  if (std::holds_alternative<match::RunFrame>(input.action))
    frames_.erase({state.data().match_id.value(), state.data().tick + 1});
  require(!state.check(input), "room {} has stored an input that it refuses: {}", state.data().room,
          encode(input).node());
  const auto take = [&](const match::Input& one) {
    state.apply(one);
    changed(state, &one);
  };
  const auto* run = std::get_if<match::Tick>(&input.action);
  if (!run) return take(input);
  require(input.time == state.data().time, "room {} has stored ticks that do not follow on", state.data().room);
  for (const std::vector<match::ControlChange>& step : run->steps) take({state.data().time, 0, match::Tick{{step}}});
}

void Replica::take_snapshot(match::RoomState stored, bool continues_journal, const Changed& changed) {
  const std::string id = stored.data().room;
  if (continues_journal) {
    match::RoomState& replayed = states_.at(id);
    take_frames(replayed, stored.data().time, changed);
    replayed.note_time(stored.data().time);  // A clean stop does the same.
    require(replayed.save() == stored.save(), "room {}'s journal does not lead to its snapshot", id);
  } else if (!states_.contains(id) || states_.at(id).save() != stored.save()) {
    changed(states_.insert_or_assign(id, std::move(stored)).first->second, nullptr);
  }
}

void Replica::check_recovery() const {
  std::map<std::string, Data> recovered;
  const journal::RecoveredRooms all =
      journal::recover_rooms(disk_, games_, cluster::Shards().set(), services::players::mark_if_guest);
  for (const journal::RecoveredRoom& room : all.rooms) recovered[room.state.data().room] = room.state.save();
  for (const auto& [room, failure] : all.failures) require(false, "room {} cannot be recovered: {}", room, failure);
  disk_.each("SELECT room, reason FROM parlor_set_aside", {},
             [](const store::Row& row) { require(false, "room {} was set aside: {}", row.bytes(0), row.bytes(1)); });

  for (const auto& [id, state] : states_) {
    require(recovered[id] == state.save(), "a restart loses what room {} has committed", id);
  }
  require(recovered.size() == states_.size(), "a restart brings back a room that has closed");
}

}  // namespace parlor::sim
