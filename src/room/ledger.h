#pragma once

#include "net/loop.h"
#include "room/job.h"
#include "room/journal.h"
#include "room/publisher.h"

namespace parlor::room {

/// What is owed for an input once it is stored.
struct Pledge {
  Job job;
  Outcome outcome{};
  std::vector<Delivery> deliveries{};
  std::vector<MemberId> newcomers{};    // each is owed all that the room has kept back from it
  std::vector<std::string> quitters{};  // of a match that it ends; they are in the room no more
  bool starts_ticks = false;
  bool starts_turn = false;
  net::Cost cost{};  // of storing it
};

/// The inputs that a table has taken and the database has not yet, and the way back from them: an earlier save of the
/// table, and the inputs since. It holds nothing for a room that is at rest.
///
/// A run of ticks makes one entry, so that the database gets a few rows a second from a room and not one a tick.
class Ledger {
 public:
  /// Without a database, entries are settled with nothing written.
  Ledger(Journal journal, store::Backend* database, const net::Loop& clock);
  ~Ledger();

  // These three run the game. If it throws, they have kept nothing of the input, and restore() drops it from the table.
  /// Before the table takes an input.
  void prepare(const Table& table, const Input& input);
  /// After it has. A tick that owes nothing has no pledge.
  void enter(const Table& table, Input input, const Effects& effects, std::optional<Pledge> pledge);
  /// Ends the run of ticks, so that it can be written.
  void seal(const Table& table);

  /// Makes the table what the entered inputs alone would have made it.
  void restore(Table& table) const;

  /// Whether there are entries to write, and no write is under way.
  bool can_write() const;
  bool owes_anything() const;
  bool owes_leave_to(MemberId member) const;
  bool owes_answer_from_before(cluster::Revision revision) const;
  store::Work begin_write();
  /// Returns the pledges that were written. After a failure it returns all, and every unstored input is forgotten.
  std::vector<Pledge> end_write(bool stored);
  /// By how much ticks have grown the database since this last gave more than 0.
  std::int64_t take_tick_bytes();
  /// Lets go of the way back, unless there is still a use for it.
  void rest(const Table& table);

  bool is_settled() const;
  Millis stored_time(const Table& table) const;
  // For a settled ledger.
  Journal& journal() { return journal_; }
  /// Goes on from a snapshot that was stored without it.
  void start_afresh(Journal journal);

 private:
  struct Entry;
  struct Trail;

  void add_entry(const Table& table, Input& input, const Effects& effects, std::optional<Pledge> pledge);

  Journal journal_;
  store::Backend* database_;
  const net::Loop& clock_;
  std::unique_ptr<Trail> trail_;
};

}  // namespace parlor::room
