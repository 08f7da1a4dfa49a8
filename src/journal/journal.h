#pragma once

#include "match/room_state.h"
#include "store/backend.h"
#include "store/player_tables.h"
#include "store/room_tables.h"

namespace parlor::journal {

/// What is kept of a finished match beside its journal.
struct MatchSummary {
  std::string match;
  std::string room;
  std::string game;
  Data options;
  std::vector<Player> players;  // by seat
  Result result;
  std::vector<Seat> quitters;
  bool rated = false;
  Millis finished_at = 0;
  bool replay = false;  // false if the match outgrew its recording
};
PARLOR_FIELDS(MatchSummary, match, room, game, options, players, result, quitters, rated, finished_at, replay)

/// One step of a replay: a patch to what a watcher saw. Views, unlike inputs, can be shown under any later rules.
struct Frame {
  Millis time = 0;
  Data patch;
};
PARLOR_FIELDS(Frame, time, patch)

/// Whether a second run of a match has ended as the first did.
bool ends_as_stored(const match::RoomState& state, const store::StoredMatch& match);

/// A room's place in its journal, and what each input adds to the database. A plain value, so that it is undone along
/// with the state when a write fails.
///
/// Each match has a journal of its own, which stays as its replay. Between matches a journal holds only what came after
/// the last snapshot.
class Journal {
 public:
  struct Moment {
    const match::RoomState& state;  // after the input
    const match::Input& input;
    const match::Effects& effects;

    Millis unix_time;
    const Data* saved_state;  // a ticking state gets a snapshot when its ledger has saved it anyway
  };

  struct Write {
    store::Work work;
    store::WriteCount count;
  };

  Journal() = default;
  /// Takes up where a stored room left off, which is `state`. Throws BadValue if the snapshot is corrupt.
  Journal(const store::StoredRoom& stored, const match::RoomState& state);

  /// If the game throws, nothing has changed.
  Write record(const Moment& moment, store::Backend& ids);
  /// For a clean stop: afterwards there is nothing to replay.
  bool has_tail() const { return seq_ > snapshot_seq_; }
  store::Work checkpoint(const match::RoomState& state);
  /// A checkpoint of the state under other rules. Its match can still be watched, but not run again.
  store::Work change_rules(const match::RoomState& state);

  /// The state in a snapshot, pointing into it.
  static Node state_in(const store::Snapshot& snapshot);

  struct Recording {
    std::int64_t rules_version = 0;  // at the start of the match
    std::int64_t bytes = 0;          // of frames
    std::int64_t input_bytes = 0;
  };

 private:
  struct Change;
  void begin_journal(Change& change, store::Backend& ids);
  Change advance(const Moment& moment, store::Backend& ids);
  void append(Change& change, const Data& input, const match::RoomState& state, bool match_changed);
  void end_match(Change& change, const Moment& moment);
  void take_snapshot(Change& change, const match::RoomState& state, const Data& saved);
  static void move_characters(Change& change, const Moment& moment);
  static void keep_missed_results(Change& change, const Moment& moment);

  std::int64_t journal_ = 0;  // 0 until the room is first stored
  std::int64_t seq_ = 0;
  std::int64_t snapshot_seq_ = 0;
  bool snapshot_due_ = false;  // with the next entry, in its transaction
  std::optional<Recording> recording_;
  Data shown_;  // the last frame of the recording
};
PARLOR_FIELDS(Journal::Recording, rules_version, bytes, input_bytes)

}  // namespace parlor::journal
