// What a game is: plain data and a few synchronous functions. It has no sockets, threads, clocks or statics.
//
//   struct MyGame {
//     static constexpr Info info{.name = "mygame", .seats = 2};
//     struct Options; struct State; struct View;      // each with PARLOR_FIELDS
//     using Command = std::variant<Move, Pass>;
//
//     static State setup(const Options&, Step&);
//     static Verdict check(const State&, Seat, const Command&);  // every refusal
//     static void apply(State&, Seat, const Command&, Step&);    // cannot refuse
//     static View view(const State&, Viewer);                    // the only road to a client
//
//     // Optional. A game with no commands leaves out Command, check and apply too.
//     static int seats(const Options&);
//     static void on_timer(State&, TimerId, Step&);
//     static void on_seat(State&, Seat, SeatChange, Step&);
//     static bool awaits(const State&, Seat);          // it is this seat's turn; clocks and bots need it
//     static void on_clock(State&, Seat, Step&);       // its time is up; without this, it loses
//     static Command bot(const View&, BotTurn&);       // runs on another thread
//     static State upgrade(Node saved, int rules_version);  // after a deploy that raised rules_version from that
//     using Query = std::variant<Hint>;                // the route "mygame.hint", which needs no room
//     static Advice answer(const Hint&);               // refuses by throwing BadValue
//
//     // A game with a tick_rate has no turns, and these. Its bot returns a Control.
//     struct Control;                                  // stick and buttons; a bool is a button, and no press is lost
//     static void steer(State&, Seat, const Control&, Step&);  // for each seat that has a control for this tick
//     static void tick(State&, Step&);                 // after those
//     static void vet(const Control&);                 // optional; refuses by throwing BadValue
//     static void on_resume(State&, Step&);            // optional; ticks go on after a restart, or a world wakes
//
//     // A world is a drop-in tick game with a sight, and these. Its view is what only that player may know.
//     struct Entity; struct Character; struct Creation;
//     static void show(const State&, Scene<Entity>&);  // scene.h
//     static Character create(const Creation&);        // refuses by throwing BadValue
//     static void enter(State&, Seat, const std::string& name, const Character&, Step&);  // in place of `joined`
//     static Character character(const State&, Seat);  // what to store
//   };
//
// Before the first match, members see View{}. `using Event = std::variant<...>` puts the events into generated code.
//
// A game that reads data tables has a constructor from `const Files&`, which refuses by throwing BadValue, and its
// functions are const members. The server stores each edition of the files, so a journal is replayed under its own.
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

using Seat = int;                    // from 0
using Viewer = std::optional<Seat>;  // a watcher has no seat
using TimerId = int;
using Millis = std::int64_t;

inline constexpr int max_seats = 256;
inline constexpr int max_world_seats = 4096;

struct File {
  std::string name;
  std::string text;
  bool skips_no_rows = false;  // as tables were read when format 5 stored them
};
PARLOR_FIELDS(File, name, text)
using Files = std::vector<File>;

struct Info {
  std::string_view name;
  int rules_version = 1;  // raise it when the same inputs would give another match
  int seats = 2;
  bool drop_in = false;     // starts at once, and seats can be taken and left while it runs
  bool signals = false;     // players may relay data to each other, past the rules
  bool secrets = false;     // so watchers cannot talk to the players of a running match
  bool bots_cover = false;  // a bot plays for whoever drops, idles or leaves, for as long as another player stays
  Millis turn_ms = 0;       // the turn clock of a room that names none
  int tick_rate = 0;        // a second: 10 to 120, or 0 for a game without ticks
  int max_lag = 0;          // the cap on Step::lag()
  int sight = 0;            // how far a player sees in a world

  constexpr bool is_world() const { return sight > 0; }
};

struct Refusal {
  std::string code;     // for programs, such as "not_your_turn"
  std::string message;  // for people
};
PARLOR_FIELDS(Refusal, code, message)

/// Empty when the command is allowed.
using Verdict = std::optional<Refusal>;

/// Unless the game is drop-in or calls finish itself, `left` ends the match as a forfeit.
enum class SeatChange { joined, dropped, returned, left };

struct Result {
  std::vector<Seat> winners;  // none in a draw
  std::string reason;
  std::vector<std::int64_t> scores{};  // by seat, if the game has points; the room adds them up over its matches
};
PARLOR_FIELDS(Result, winners, reason, scores)

inline constexpr int max_bot_level = 3;

/// What a bot has, besides its seat's view, to choose a command.
struct BotTurn {
  Seat seat = 0;
  int level = max_bot_level;  // from 1
  Random random{};
  /// A search must ask now and then, and answer soon after this turns true.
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

/// A game's only way to the world outside its state.
class Step {
 public:
  virtual int seats() const = 0;
  virtual Seat first_seat() const = 0;  // whom the room picked to move first in this match
  virtual Millis now() const = 0;       // room time
  virtual Random& random() = 0;
  virtual std::int64_t tick() const = 0;  // from 1 in each match
  /// How many ticks old the others were on this seat's screen when it sent its last control. The client says, so it may
  /// lie.
  virtual int lag(Seat seat) const = 0;
  virtual bool is_guest(Seat seat) const = 0;  // whether a person without an account sits there

  virtual void set_timer(TimerId id, Millis delay) = 0;  // replaces a timer with the same id; at most 256 at once
  virtual void cancel_timer(TimerId id) = 0;
  /// A seat's own command starts its clock again, but an unbroken turn ends after three clocks. This begins a new turn.
  virtual void restart_clock(Seat seat) = 0;

  virtual void finish(Result result) = 0;
  virtual void unrate() = 0;  // this match will change no rating

  /// Tells of something that happened, reliably. What a late joiner must know belongs in the view.
  template <class Event>
  void emit(Audience audience, const Event& event) {
    emit_data(audience, Event::name, encode(event));
  }
  virtual void emit_data(Audience audience, std::string_view name, Data data) = 0;

 protected:
  ~Step() = default;
};

}  // namespace parlor
