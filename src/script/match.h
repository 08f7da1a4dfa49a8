#pragma once

#include "parlor/rules.h"
#include "script/outline.h"

namespace parlor::script {

/// A room that has moved from another version of the rules may lack some options.
inline constexpr Conversion options_to_script{.from = Side::wire, .to = Side::script, .missing = Missing::keep_default};

/// Calls the function with the state and with what `push_arguments` adds. Returns the state as the function left it.
Data changed_state(const Program& program, const char* function, Capabilities& capabilities, const Data& state,
                   const Program::Job& push_arguments);

/// A LuaMatch holds its state encoded, and each call gets a fresh copy as Lua tables. So an idle room costs only those
/// bytes, a failed call changes nothing, and a restored match cannot differ from one that never stopped.
class LuaMatch final : public Match {
 public:
  // The program and the outline must outlive it.
  LuaMatch(const Program& program, const Outline& outline, Node options, Step& step);
  LuaMatch(const Program& program, const Outline& outline, Node saved);

  Verdict check(Seat seat, Node command, const Seating& seating) const override;
  void apply(Seat seat, Node command, Step& step) override;
  void on_timer(TimerId id, Step& step) override;
  void on_seat(Seat seat, SeatChange change, Step& step) override;
  Data view(Viewer viewer, const Seating& seating) const override;
  Data save() const override { return encode(saved_); }

  bool awaits(Seat seat, const Seating& seating) const override;
  bool on_clock(Seat seat, Step& step) override;

  void steer(Seat seat, Node control, Step& step) override;
  void tick(Step& step) override;
  void on_resume(Step& step) override;

  // A Lua game cannot be a world.
  void enter(Seat, const std::string&, Node, Step&) override {}
  Data character(Seat) const override { return {}; }
  void show(UntypedScene&) const override {}

  struct Saved {
    int seats = 0;
    std::vector<std::string> timers;
    Data state;
  };

 private:
  struct Command {
    std::string_view name;
    Data args;
  };

  Command read_command(Node command) const;
  Capabilities capabilities_of(Step& step);
  /// Does nothing if the game lacks the function.
  void change(const char* function, Step& step, const Program::Job& push_arguments);
  void keep(Data state);

  const Program& program_;
  const Outline& outline_;
  Saved saved_;
  mutable std::vector<bool> awaited_;            // This is indexed by seat, and is empty until awaits() is called.
  std::vector<std::pair<Seat, Data>> controls_;  // These wait for tick(), so that they share its copy of the state.
};
PARLOR_FIELDS(LuaMatch::Saved, seats, timers, state)

}  // namespace parlor::script
