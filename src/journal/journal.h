#pragma once

#include "journal/change.h"
#include "net/loop.h"
#include "store/backend.h"

namespace parlor::journal {

/// One step of a replay: a patch to what a watcher saw. Views, unlike inputs, can be shown under any later rules.
struct ReplayStep {
  Millis time = 0;
  Data patch;
};
PARLOR_FIELDS(ReplayStep, time, patch)

/// Returns whether a second run of a match has ended as the first did.
bool ends_as_stored(const match::RoomState& state, const store::StoredMatch& match);

/// What the journals of one loop share.
struct JournalContext {
  const net::Loop& clock;
  store::Backend& ids;
  std::function<bool(const Info&)> has_result_hook;
  bool is_enabled = true;  // If it is not, inputs count as stored with nothing written.
};

/// A room's place in its journal, and what each input adds to the database. It is a plain value, so that it can be
/// undone along with the room's state when a write fails.
///
/// Each match has a journal of its own, which stays as its replay. Between matches a journal holds only what came after
/// the last snapshot.
class Journal {
 public:
  /// An input that a room has just taken.
  struct Applied {
    const match::RoomState& state;
    const match::Input& input;
    const Data& encoded_input;
    const match::Effects& effects;
    const match::SavedState* saved_state =
        nullptr;  // A ticking room gets a snapshot when its state has been saved anyway.
  };

  struct Recording {
    std::int64_t rules_version = 0;  // The match began under this version.
    std::int64_t bytes = 0;          // This counts the frames.
    std::int64_t input_bytes = 0;
  };

  Journal() = default;
  /// Goes on where a stored room left off, which is `state`. Throws BadValue if the snapshot is corrupt.
  /// `was_converted` says that the snapshot and its entries would no longer lead to that state.
  Journal(const store::StoredRoom& stored, const match::RoomState& state, bool was_converted = false);

  /// If the game throws, the journal is as it was.
  Change record(const JournalContext& context, const Applied& applied);

  bool is_stored() const { return journal_ != 0; }
  bool has_inputs_after_snapshot() const { return seq_ > snapshot_seq_; }
  /// Takes a snapshot, so that there is nothing to replay after a clean stop.
  Change checkpoint(const JournalContext& context, const match::RoomState& state);
  /// Takes a snapshot of the state under other rules. Its match can still be watched, but not run again.
  Change change_rules(const JournalContext& context, const match::RoomState& state);

  /// Returns the saved RoomState, which points into the snapshot.
  static Node state_in(const store::Snapshot& snapshot);

 private:
  Change advance(const JournalContext& context, const Applied& applied);
  void begin_journal(Change& change, store::Backend& ids);
  void append(Change& change, const Data& input, const match::RoomState& state, bool match_changed);
  void add_replay_step(store::Entry& entry, const match::RoomState& state);
  void end_match(Change& change, const JournalContext& context, const Applied& applied) const;
  void take_snapshot(Change& change, const match::RoomState& state, const Data& saved);

  std::int64_t journal_ = 0;  // It is 0 until the room is first stored.
  std::int64_t seq_ = 0;
  std::int64_t snapshot_seq_ = 0;
  bool snapshot_due_ = false;  // The next entry then stores a snapshot in its transaction.
  std::optional<Recording> recording_;
  std::shared_ptr<const Data> last_step_view_;  // It is shared, since a journal is copied for each input.
};
PARLOR_FIELDS(Journal::Recording, rules_version, bytes, input_bytes)

}  // namespace parlor::journal
