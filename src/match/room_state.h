#pragma once

#include <boost/container/flat_set.hpp>
#include <memory>

#include "match/room_data.h"
#include "match/room_spec.h"

namespace parlor::match {

/// Describes what one input did.
struct Effects {
  struct Event {
    Audience audience;
    std::string name;
    Data data;
  };
  struct Departure {
    MemberId member;
    std::string reason;
    Viewer vacated{};
    Player who{};
    bool lacks_result = false;  // The member may not have seen the result of the last match.
  };
  struct EndedStay {
    std::int64_t id;
    std::string reason;
    Data data;
  };
  std::vector<Event> events;
  std::vector<MemberId> arrivals;
  std::optional<Departure> departure;
  std::vector<std::int64_t> begun_stays;
  std::vector<EndedStay> ended_stays;
  boost::container::flat_set<Seat> changed_data;  // The game has changed the data of these seats' stays.
  std::vector<std::string> earlier_quitters;  // If a match has ended, these are its players who left before this input.
  std::optional<Data> frame;                  // The input was this frame.
  bool roster_changed = false;
  bool match_changed = false;
  bool match_started = false;
  bool match_resumed = false;
  bool match_ended = false;
  bool match_abandoned = false;
  bool turn_began = false;
};

/// The names of these fields are stored.
struct SavedState {
  std::string edition;  // This is the hash of the rules.
  RoomData table;
  Data match;
};
PARLOR_FIELDS(SavedState, edition, table, match)

/// Holds the seats, who is ready, and the match. It is deterministic and does no I/O, so the same inputs give the same
/// state. Any method that runs the game may throw. After apply() has thrown, the state must not be used again.
class RoomState {
 public:
  RoomState(const RoomSpec& spec, std::string room, Random random);
  /// Restores a state from the result of save().
  RoomState(std::shared_ptr<const Rules> rules, Node saved);
  RoomState(std::shared_ptr<const Rules> rules, SavedState saved);
  /// Restores a state that was saved under another version of the rules.
  static RoomState upgraded(const std::shared_ptr<const Rules>& rules, Node saved, int rules_version);

  Verdict check(const Input& input) const;
  Effects apply(const Input& input);
  /// Returns what save() encodes. That is cheaper, for a copy that stays in memory.
  SavedState copy() const;
  Data save() const;
  /// Returns the hash of the rules under which a state was saved.
  static std::string rules_hash_of(Node saved);
  /// Returns this state, moved to another version of the rules. Throws if the state does not fit that version.
  RoomState with_rules(const std::shared_ptr<const Rules>& rules) const;
  Data save_match() const { return match_ ? match_->save() : Data(); }
  /// Undoes a Close.
  void reopen() { data_.closed = false; }
  /// Call this before a last snapshot, so that running clocks keep the time that they have used.
  void note_time(Millis time) { data_.time = time; }
  /// Calls `mark` for each player, if the state was stored before players said whether they are guests.
  void mark_guests(const std::function<void(Player&)>& mark);
  /// Moves a drop-in room of format 5 to today's rules. Returns true if it has, and the room then needs a snapshot.
  bool leave_format_5() { return info().drop_in && !std::exchange(data_.is_past_format_5, true); }

  const RoomData& data() const { return data_; }
  const std::shared_ptr<const Rules>& rules() const { return rules_; }
  const Info& info() const { return rules_->info(); }
  // With frame sync, these two are a room's options.
  int tick_rate() const { return data_.frames ? data_.frames->settings.tick_rate : info().tick_rate; }
  int teams() const { return data_.frames ? data_.frames->settings.teams : info().teams; }

  /// Returns whether a match can have empty seats, and so goes on when someone leaves.
  bool allows_empty_seats() const {
    return info().takes_late_joins() || data_.min_seats > 0 || teams() > 0 || data_.frames;
  }
  /// Returns the seat's team. In a game without teams, each seat is a side of its own.
  int side_of(Seat seat) const { return teams() > 0 ? seat % teams() : seat; }
  int players_needed() const;
  int free_seats() const;
  /// Returns the first seat of the smallest team that is not marked as taken, if there is one.
  std::optional<Seat> best_free_seat(const std::vector<bool>& taken) const;
  /// Returns whether a match can start with the marked seats.
  bool are_enough(const std::vector<bool>& seats) const;
  /// Marks the seats of the bots, and of the people who are online and ready. `also` counts as ready.
  std::vector<bool> ready_seats(Viewer also = {}) const;

  /// Returns whether only ticks move the room's time forward.
  bool in_tick_time() const { return tick_rate() > 0 && data_.phase == Phase::playing; }
  bool ticking() const { return in_tick_time() && !data_.closed && !data_.members.empty(); }
  bool runs_frames() const { return data_.frames && ticking(); }
  /// Returns whether the viewer gets the frames of a running match later than its players.
  bool delays(Viewer viewer) const { return !viewer && data_.frames && data_.frames->settings.watch_delay_ms > 0; }
  std::int64_t tick_shown_to(Viewer viewer) const;
  /// Returns whether the room stays open, and takes players, while nobody is in it. A running world does.
  bool is_persistent() const { return info().is_world() && data_.phase == Phase::playing; }
  bool is_deserted() const { return data_.members.empty() && !is_persistent(); }
  /// Returns whether the room's only player made it in order to play with someone who has not come yet.
  bool awaits_company() const;
  Millis next_tick_time() const;
  /// Returns whether a bot plays for people who are away.
  bool bots_cover() const { return info().bots_cover && rules_->has_bot(); }
  /// Returns the value that a command's "at" must have. It changes with each match, and when a clock or a bot acts for
  /// the viewer's seat, so that a command that was meant for an earlier moment is refused.
  std::string at(Viewer viewer) const;
  Data view(Viewer viewer) const;
  /// Gives the sink each viewer's view, in order. That costs less than a call of view() for each.
  void views(std::vector<Viewer> viewers, const ViewSink& sink) const;
  /// Returns what that viewer would see if the game's state were `match`.
  Data view_of(const Match& match, Viewer viewer) const;
  void show(UntypedScene& scene) const { match_->show(scene); }
  std::string frame_snapshot() const { return match_->frame_snapshot(); }
  /// Returns what a seat's stay would hand back now. In a world, that is its character.
  Data data_of_stay(Seat seat) const;

 private:
  class Checker;
  friend class Changer;

  /// Works out whom the game waits for. The clock of `mover` restarts even if it is still that seat's turn. Returns
  /// true if a seat's turn has begun.
  bool review_turns(Viewer mover);
  Data frame_view() const;

  std::shared_ptr<const Rules> rules_;
  RoomData data_;
  std::unique_ptr<Match> match_;  // This is null while the room waits for a match.
};

}  // namespace parlor::match
