// What a game is: plain data and a few synchronous functions. It has no sockets, threads, clocks or statics.
//
//   struct MyGame {
//     static constexpr Info info{.name = "mygame", .seats = 2};
//     struct Options; struct State; struct View;      // each with PARLOR_FIELDS
//     using Command = std::variant<Move, Pass>;
//
//     static State setup(const Options&, Step&);
//     static Verdict check(const State&, Seat, const Command&);  // makes every refusal
//     static void apply(State&, Seat, const Command&, Step&);    // cannot refuse
//     static View view(const State&, Viewer);                    // a client sees no other state
//
//     // Optional. A game with no commands leaves out Command, check and apply too.
//     static int seats(const Options&);                // or a SeatRange
//     static void on_timer(State&, TimerId, Step&);
//     static void on_seat(State&, Seat, SeatChange, Step&);
//     static bool awaits(const State&, Seat);          // whether it is this seat's turn; clocks and bots need it
//     static void on_clock(State&, Seat, Step&);       // the seat's time is up; without this, it loses
//     static Command bot(const View&, BotTurn&);       // runs on another thread
//     static State upgrade(Node saved, int rules_version);  // converts a state of that older rules_version
//     using Query = std::variant<Hint>;                // the route "mygame.hint", which needs no room
//     static Advice answer(const Hint&);               // refuses by throwing BadValue
//
//     // A game with a tick_rate has no turns, and adds these members. Its bot returns a Control.
//     struct Control;                                  // stick and buttons; a bool is a button, and no press is lost
//     static void steer(State&, Seat, const Control&, Step&);  // for each seat that has a control for this tick
//     static void tick(State&, Step&);                 // runs after steer()
//     static void vet(const Control&);                 // optional; refuses by throwing BadValue
//     static void on_resume(State&, Step&);            // optional; ticks go on after a restart, or a world wakes
//
//     // A world is a drop-in tick game with a sight, and adds these. Its view is what only that player may know.
//     struct Entity; struct Character; struct Creation;
//     static void show(const State&, Scene<Entity>&);  // scene.h
//     static Character create(const Creation&);        // refuses by throwing BadValue
//     static void enter(State&, Seat, const std::string& name, const Character&, Step&);  // in place of `joined`
//     static Character character(const State&, Seat);  // returns what to store
//   };
//
// check, view and awaits may take a `const Seating&` as their last parameter, to see who is seated.
//
// Before the first match, members see View{}. `using Event = std::variant<...>` puts the events into generated code.
//
// A game that reads data tables has a constructor from `const Files&`, which refuses by throwing BadValue, and its
// functions are const members. The server stores each version of the files, so a journal is replayed under the
// version that it was written with.
#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "parlor/fields.h"
#include "parlor/random.h"

namespace parlor {

using Seat = int;                    // Seats count from 0.
using Viewer = std::optional<Seat>;  // A watcher has no seat.
using TimerId = int;
using Millis = std::int64_t;

inline constexpr int max_seats = 256;
inline constexpr int max_world_seats = 4096;

struct File {
  std::string name;
  std::string text;
  bool is_of_format_5 = false;  // The tables and scripts that format 5 stored are still read and run as they were then.
};
PARLOR_FIELDS(File, name, text)
using Files = std::vector<File>;

struct Info {
  std::string_view name;
  int rules_version = 1;  // Raise this when the same inputs would give a different match.
  int seats = 2;
  bool drop_in = false;     // The match starts at once, and seats can be taken and left while it runs.
  bool signals = false;     // Players may relay data to each other, which the rules do not see.
  bool secrets = false;     // The game has secrets, so watchers cannot talk to the players of a running match.
  bool bots_cover = false;  // A bot plays for whoever drops, idles or leaves, for as long as another player stays.
  Millis turn_ms = 0;       // This is the turn clock of a room that does not set its own.
  int tick_rate = 0;        // This is 10 to 120 ticks a second, or 0 for a game without ticks.
  int max_lag = 0;          // Step::lag() is never above this.
  int sight = 0;            // In a world, a player sees this far.
  int min_seats = 0;        // A match can start with so few players. 0 means that every seat must be taken.
  bool late_join = false;   // A free seat can be taken while a match runs.
  int teams = 0;            // A seat's team is its number modulo this.
  bool endless = false;     // The match of this drop-in game never finishes, so it is not recorded.
  bool frame_sync = false;  // The clients run the game: see frames.h. Such a game sets no tick_rate here.

  constexpr bool is_world() const { return sight > 0; }
  constexpr bool has_matches() const { return !endless && !is_world(); }
  constexpr bool takes_late_joins() const { return drop_in || late_join; }
};

/// How many players a match needs, and how many it can have.
struct SeatRange {
  int min = 0;  // 0 means that every seat must be taken.
  int max = 0;
  bool operator==(const SeatRange&) const = default;
};

struct Refusal {
  std::string code;     // It is for programs, as in "not_your_turn".
  std::string message;  // It is for people.
};
PARLOR_FIELDS(Refusal, code, message)

/// A Verdict is empty when the command is allowed.
using Verdict = std::optional<Refusal>;

/// A game with drop_in, late_join, teams or a range of seats hears `joined` for every player, at the start of each
/// match too, and goes on after `left`. In any other game, `left` is a forfeit unless the game finishes there, or a bot
/// covers the seat.
enum class SeatChange { joined, dropped, returned, left };

struct Result {
  static constexpr bool omits_nulls = true;
  std::vector<Seat> winners;  // This is empty in a draw.
  std::string reason;
  /// If the game has points, this has them for each seat. The room adds them up over its matches.
  std::vector<std::int64_t> scores{};
  /// Each seat's place, from 1, or 0 for a seat that has none. Without winners, those in the best place win.
  std::optional<std::vector<int>> ranks{};
};
PARLOR_FIELDS(Result, winners, reason, scores, ranks)

inline constexpr int max_bot_level = 3;

/// What a bot has, besides its seat's view, to choose a command.
struct BotTurn {
  Seat seat = 0;
  int level = max_bot_level;  // Levels count from 1.
  Random random{};
  /// A search must call this regularly, and answer soon after it returns true.
  std::function<bool()> out_of_time = [] { return false; };
};

class Audience {
 public:
  static Audience all() { return {std::nullopt, true}; }
  static Audience all_but(Seat seat) { return {seat, true}; }
  static Audience only(Seat seat) { return {seat, false}; }

  bool includes(Viewer viewer) const { return seat_ && viewer == seat_ ? !others_ : others_; }

 private:
  Audience(std::optional<Seat> seat, bool others) : seat_(seat), others_(others) {}

  std::optional<Seat> seat_;
  bool others_;
};

inline constexpr std::size_t max_seat_data_bytes = 16 << 10;

struct SeatedPlayer {
  std::string id;
  std::string name;
  bool guest = false;
  bool bot = false;  // A bot has this seat, or plays on for someone who has left.
  Data data;         // This is what on_enter or set_data() has given the seat, or null.
};
PARLOR_FIELDS(SeatedPlayer, id, name, guest, bot, data)

/// Who plays in the match.
class Seating {
 public:
  virtual int seats() const = 0;
  /// Returns nothing for an empty seat. A player who leaves is still there during on_seat. After a match, this gives
  /// those who were there at its end.
  virtual std::optional<SeatedPlayer> player(Seat seat) const = 0;

  /// Returns a seat's data. The seat must have a player.
  template <class T>
  T data(Seat seat) const {
    return decode<T>(player(seat).value().data.node(), Missing::keep_default);
  }

 protected:
  ~Seating() = default;
};

/// A Step is a game's only access to anything outside its state.
class Step : public Seating {
 public:
  virtual Seat first_seat() const = 0;  // The room picked this seat to move first in this match.
  virtual Millis now() const = 0;       // This is room time.
  virtual Random& random() = 0;
  virtual std::int64_t tick() const = 0;                 // Ticks count from 1 in each match.
  virtual std::int64_t frame_seed() const { return 0; }  // With frame sync, every client is given this seed.
  /// Returns how many ticks old the other players were on this seat's screen when it sent its last control. The client
  /// reports this, so it may be a lie.
  virtual int lag(Seat seat) const = 0;
  virtual bool is_guest(Seat seat) const = 0;  // Returns whether a person without an account sits there.

  /// This replaces a timer with the same id. A match can have at most 256 timers at once.
  virtual void set_timer(TimerId id, Millis delay) = 0;
  virtual void cancel_timer(TimerId id) = 0;
  /// Begins a new turn for the seat. A seat's own command also restarts its clock, but stays in the same turn, and a
  /// turn ends after three times the clock's length.
  virtual void restart_clock(Seat seat) = 0;

  /// Replaces a seat's data. It lasts through rematches until the player leaves, and then goes to on_exit.
  template <class T>
  void set_data(Seat seat, const T& data) {
    set_encoded_data(seat, encode(data));
  }
  virtual void set_encoded_data(Seat seat, Data data) = 0;

  /// Shows a number, a text or a truth in the list of rooms, by which the room can be found. Null removes it.
  template <class T>
  void set_property(std::string_view name, const T& value) {
    set_encoded_property(name, encode(value));
  }
  virtual void set_encoded_property(std::string_view name, Data value) = 0;

  virtual void finish(Result result) = 0;
  virtual void unrate() = 0;  // After this call, the match changes no rating.

  /// Sends an event, reliably. What a player who joins later must know belongs in the view.
  template <class Event>
  void emit(Audience audience, const Event& event) {
    emit_data(audience, Event::name, encode(event));
  }
  virtual void emit_data(Audience audience, std::string_view name, Data data) = 0;

 protected:
  ~Step() = default;
};

}  // namespace parlor
