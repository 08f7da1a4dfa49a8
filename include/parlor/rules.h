// A game with its types erased, which is how the server holds it. Authors get one from rules_of.h.
#pragma once

#include <memory>
#include <mutex>
#include <span>

#include "parlor/frames.h"
#include "parlor/game.h"

namespace parlor {

class UntypedScene;
struct CompactTypes;
struct Schema;

/// The game failed on this seat's control, so the tick can go on without it.
struct SteerFailed : std::runtime_error {
  SteerFailed(Seat at_seat, const std::exception& cause) : std::runtime_error(cause.what()), seat(at_seat) {}
  Seat seat;
};

/// Takes one viewer's view, which lasts only for the call. `is_repeat` says that it is known to equal the one before.
/// A sink may encode and compare values, but it does not call the game.
using ViewSink = std::function<void(Node view, bool is_repeat)>;

class Match {
 public:
  virtual ~Match() = default;
  virtual Verdict check(Seat seat, Node command, const Seating& seating) const = 0;
  virtual void apply(Seat seat, Node command, Step& step) = 0;
  virtual void on_timer(TimerId id, Step& step) = 0;
  virtual void on_seat(Seat seat, SeatChange change, Step& step) = 0;
  virtual Data view(Viewer viewer, const Seating& seating) const = 0;
  /// Gives the sink each viewer's view, in order. A subclass can do the work once for viewers that see the same.
  virtual void views(std::span<const Viewer> viewers, const Seating& seating, const ViewSink& sink) const;
  virtual Data save() const = 0;

  // These are for games with turns.
  virtual bool awaits(Seat seat, const Seating& seating) const = 0;
  virtual bool on_clock(Seat seat, Step& step) = 0;  // Returns false if the game leaves the timeout to the room.

  // These are for games with ticks.
  virtual void steer(Seat seat, Node control, Step& step) = 0;
  virtual void tick(Step& step) = 0;
  virtual void on_resume(Step& step) = 0;

  // These are for worlds.
  virtual void enter(Seat seat, const std::string& name, Node character, Step& step) = 0;
  virtual Data character(Seat seat) const = 0;
  virtual void show(UntypedScene& scene) const = 0;

  // These are for the judge of a game with frame sync. Such a match is never asked for a view or told of seats.
  virtual void run_frame(const InputFrame& /*frame*/, Step& /*step*/) {}
  /// Returns the bytes that a client saves after the same frames. Their SHA-256 is the right checksum.
  virtual std::string frame_snapshot() const { return std::string(save().encoded()); }
};

/// A Rules object must outlive its matches.
class Rules {
 public:
  /// `reader` names the way in which the files are read. If that changes, the same files get a different rules hash.
  explicit Rules(Files files, std::string_view reader = "");
  virtual ~Rules() = default;

  /// These return the files that the game was made from, and their hash. Both are empty for a game that reads no files.
  const Files& files() const { return files_; }
  const std::string& hash() const { return hash_; }
  /// Returns the same game, made from other files. Throws BadValue if the game refuses them.
  virtual std::shared_ptr<const Rules> with_files(Files files) const = 0;

  virtual const Info& info() const = 0;
  virtual Schema schema() const = 0;
  /// Returns the types by which compact patches go. They are worked out once, by whichever thread asks first.
  const CompactTypes& compact_types() const;
  virtual bool has_turns() const = 0;
  virtual bool has_bot() const = 0;
  // These two are for games with frame sync. A judge runs the frames on the server too.
  virtual bool is_judge() const { return false; }
  virtual FrameSettings frame_settings(Node /*options*/) const { return {.teams = info().teams}; }

  // These three throw BadValue. They return only the game's own fields, in their declared order.
  virtual Data complete_options(Node given) const = 0;
  virtual Data vet_control(Node given) const = 0;
  virtual Data create_character(Node creation) const = 0;

  virtual SeatRange seats(Node options) const = 0;
  virtual Data blank_view() const = 0;
  virtual std::unique_ptr<Match> start(Node options, Step& step) const = 0;
  /// `reals` says what the match may go on to store. Format 5 stored NaN and infinities.
  virtual std::unique_ptr<Match> restore(Node saved, Reals reals) const = 0;
  virtual Data think(Node view, BotTurn& turn) const = 0;
  /// Returns nothing if the game has no such query.
  virtual std::optional<Data> answer(std::string_view query, Node args) const = 0;

  /// Returns whether rooms that began under other files or another version of the rules should move to these rules.
  virtual bool has_upgrade() const { return false; }
  /// Converts a match that was saved under other files or another version of the rules. It may throw.
  virtual Data upgrade(Node saved, int /*rules_version*/) const { return Data(saved); }

 private:
  Files files_;
  std::string hash_;
  mutable std::once_flag compact_types_made_;
  mutable std::shared_ptr<const CompactTypes> compact_types_;
};

}  // namespace parlor
