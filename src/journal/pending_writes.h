#pragma once

#include "cluster/map.h"
#include "journal/caller.h"
#include "journal/journal.h"
#include "replication/replicator.h"

namespace parlor::journal {

/// A run of ticks ends once it is this long. That is half of what a room may run ahead. The write has the other half.
constexpr Millis tick_run_ms = 125;

/// What is held back until an input is stored.
struct HeldReply {
  Caller caller;
  /// A request has the revision of the map under which it was taken. An input of the room's own has none.
  std::optional<cluster::Revision> request_revision{};
  Outcome outcome{};
  std::vector<replication::Delivery> deliveries{};
  std::vector<MemberId> newcomers{};    // All that the room sends to these is added to `deliveries`.
  std::vector<std::string> quitters{};  // These players had left the match that the input ends.
  bool starts_play = false;             // A match starts, or goes on after a pause.
  bool starts_turn = false;
  bool ends_match = false;
  std::int64_t frame = 0;  // If the input is a frame, this is its number.

  // PendingWrites fills these in.
  net::Cost cost{};
  bool has_announcements = false;
  std::vector<std::int64_t> ended_stays{};
  std::optional<std::int64_t> result_task{};
};

/// The inputs that a room has taken and the database has not stored yet, and what is needed to undo them. It holds
/// nothing for an idle room.
///
/// A run of ticks makes one entry, so that the database gets a few rows a second from a room, and not one for each
/// tick.
class PendingWrites {
 public:
  PendingWrites(const JournalContext& context, Journal journal);
  ~PendingWrites();

  // These three run the game. If it throws, they have kept nothing of the input, and restore() drops it from the state.
  /// Call it before the state takes an input.
  void prepare(const match::RoomState& state, const match::Input& input);
  /// Call it after the state has taken the input. Only a tick can come without a reply.
  void add(const match::RoomState& state, match::Input input, const match::Effects& effects,
           std::optional<HeldReply> reply);
  /// Ends the run of ticks, so that it can be written.
  void end_tick_run(const match::RoomState& state);

  /// Makes the state what the added inputs alone would have made it.
  void restore(match::RoomState& state) const;

  /// Keeps a notice for a member whose arrival is not stored yet. Returns false for any other member.
  bool hold_for_newcomer(MemberId member, const NoticePtr& notice);
  /// Keeps a reply that has no input of its own, until all inputs so far are stored. There must be some that are not.
  void hold_behind(HeldReply reply);
  bool holds_any_reply() const;
  bool holds_departure_of(MemberId member) const;
  bool holds_request_from_before(cluster::Revision revision) const;

  /// Returns whether there are entries to write, and no write is under way.
  bool can_write() const;
  store::Work begin_write();
  /// Returns the replies of the entries that were written. After a failure it returns all, and every input that is not
  /// stored is forgotten.
  std::vector<HeldReply> end_write(bool stored);

  /// Returns by how much ticks have grown the database, once that is enough to charge for, and otherwise 0.
  std::int64_t take_tick_bytes();
  /// Frees the undo log, unless it is still needed.
  void drop_undo_log(const match::RoomState& state);

  bool is_all_stored() const;
  /// Returns whether the database has the room, or is about to.
  bool is_room_stored() const { return journal_.is_stored(); }
  Millis stored_time(const match::RoomState& state) const;

  // These two are for when all is stored.
  Journal& journal();
  /// Goes on from a snapshot that was stored by someone else.
  void start_afresh(Journal journal);

 private:
  struct Entry;
  struct UndoLog;

  void add_entry(const match::RoomState& state, const match::Input& input, const match::Effects& effects,
                 std::optional<HeldReply> reply);
  void add_tick_run(const match::RoomState& state, match::Effects effects, std::optional<HeldReply> reply);
  bool holds_reply(const std::function<bool(const HeldReply&)>& fits) const;

  const JournalContext& context_;
  Journal journal_;
  std::unique_ptr<UndoLog> log_;
};

}  // namespace parlor::journal
