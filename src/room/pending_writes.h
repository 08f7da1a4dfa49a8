#pragma once

#include "journal/journal.h"
#include "net/loop.h"
#include "replication/replicator.h"
#include "room/job.h"

namespace parlor::room {

/// What is owed for an input once it is stored.
struct HeldReply {
  Job job;
  Outcome outcome{};
  std::vector<replication::Delivery> deliveries{};
  std::vector<MemberId> newcomers{};    // each is owed all that the room has kept back from it
  std::vector<std::string> quitters{};  // of a match that it ends; they are in the room no more
  bool starts_ticks = false;
  bool starts_turn = false;
  net::Cost cost{};  // of storing it
};

/// The inputs that a state has taken and the database has not yet, and the way back from them: an earlier save of the
/// state, and the inputs since. It holds nothing for a room that is at rest.
///
/// A run of ticks makes one entry, so that the database gets a few rows a second from a room and not one a tick.
class PendingWrites {
 public:
  /// Without a database, entries are settled with nothing written.
  PendingWrites(journal::Journal journal, store::Backend* database, const net::Loop& clock);
  ~PendingWrites();

  // These three run the game. If it throws, they have kept nothing of the input, and restore() drops it from the state.
  /// Before the state takes an input.
  void prepare(const match::RoomState& state, const match::Input& input);
  /// After it has. A tick that owes nothing has no reply.
  void enter(const match::RoomState& state, match::Input input, const match::Effects& effects,
             std::optional<HeldReply> reply);
  /// Ends the run of ticks, so that it can be written.
  void seal(const match::RoomState& state);

  /// Makes the state what the entered inputs alone would have made it.
  void restore(match::RoomState& state) const;

  /// Whether there are entries to write, and no write is under way.
  bool can_write() const;
  bool owes_anything() const;
  bool owes_leave_to(MemberId member) const;
  bool owes_answer_from_before(cluster::Revision revision) const;
  store::Work begin_write();
  /// Returns the replies that were written. After a failure it returns all, and every unstored input is forgotten.
  std::vector<HeldReply> end_write(bool stored);
  /// By how much ticks have grown the database since this last gave more than 0.
  std::int64_t take_tick_bytes();
  /// Lets go of the way back, unless there is still a use for it.
  void rest(const match::RoomState& state);

  bool is_settled() const;
  Millis stored_time(const match::RoomState& state) const;
  // For a settled ledger.
  journal::Journal& journal() { return journal_; }
  /// Goes on from a snapshot that was stored without it.
  void start_afresh(journal::Journal journal);

 private:
  struct Entry;
  struct UndoLog;

  void add_entry(const match::RoomState& state, match::Input& input, const match::Effects& effects,
                 std::optional<HeldReply> reply);

  journal::Journal journal_;
  store::Backend* database_;
  const net::Loop& clock_;
  std::unique_ptr<UndoLog> trail_;
};

}  // namespace parlor::room
