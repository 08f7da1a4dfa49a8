#pragma once

#include <memory>

#include "match/room_data.h"
#include "match/room_spec.h"

namespace parlor::match {

/// A character as it is to be stored.
struct SavedCharacter {
  std::int64_t id;
  Data data;
};

/// What one input did.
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
    bool lacks_result = false;  // of the last match
  };
  std::vector<Event> events;
  std::vector<MemberId> arrivals;
  std::optional<Departure> departure;
  std::optional<SavedCharacter> departed_character;
  std::vector<std::string> earlier_quitters;  // of a match that has ended: the players who left before this input
  bool character_entered = false;
  bool roster_changed = false;
  bool match_changed = false;
  bool match_started = false;
  bool match_ended = false;
  bool match_abandoned = false;
  bool turn_began = false;
};

/// Seats, readiness and the match. It is deterministic and does no I/O: the same inputs give the same state.
/// Any method that runs the game may throw; after apply() has, the state is not to be used again.
class RoomState {
 public:
  RoomState(const RoomSpec& spec, std::string room, Random random);
  /// From save().
  RoomState(std::shared_ptr<const Rules> rules, Node saved);
  /// From a save() under another version of the rules.
  static RoomState upgraded(const std::shared_ptr<const Rules>& rules, Node saved, int rules_version);

  Verdict check(const Input& input) const;
  Effects apply(const Input& input);
  Data save() const;
  /// Of the rules under which a state was saved.
  static std::string rules_hash_of(Node saved);
  /// This state, moved to another edition of its game. Throws if it does not fit that.
  RoomState under(const std::shared_ptr<const Rules>& rules) const;
  Data save_match() const { return match_ ? match_->save() : Data(); }
  /// Undoes a Close.
  void reopen() { data_.closed = false; }
  /// For a last snapshot, so that running clocks keep the time that they have used.
  void note_time(Millis time) { data_.time = time; }
  /// For a state that was stored before its players said whether they are guests.
  void mark_guests(const std::function<void(Player&)>& envelope);

  const RoomData& data() const { return data_; }
  const std::shared_ptr<const Rules>& rules() const { return rules_; }
  const Info& info() const { return rules_->info(); }
  int free_seats() const;
  /// Whether room time moves by ticks alone.
  bool in_tick_time() const { return info().tick_rate > 0 && data_.phase == Phase::playing; }
  bool ticking() const { return in_tick_time() && !data_.closed && !data_.members.empty(); }
  /// A world stays when its last player has gone.
  bool is_deserted() const { return data_.members.empty() && !(info().is_world() && data_.phase == Phase::playing); }
  /// Whether its only player has made it to play with someone who has yet to come.
  bool awaits_company() const;
  Millis next_tick_time() const;
  /// Whether a bot plays for people who are away.
  bool covers() const { return info().bots_cover && rules_->has_bot(); }
  std::string at(Viewer viewer) const;
  Data view(Viewer viewer) const;
  void show(UntypedScene& scene) const { match_->show(scene); }
  /// Empty unless a character sits there.
  std::optional<SavedCharacter> character(Seat seat) const;

 private:
  class Checker;
  class Changer;

  /// Works out whom the game waits for. The clock of `mover` starts again even if it is still its turn.
  /// True if a seat's turn has begun.
  bool review_turns(Viewer mover);

  std::shared_ptr<const Rules> rules_;
  RoomData data_;
  std::unique_ptr<Match> match_;  // null while waiting
};

}  // namespace parlor::match
