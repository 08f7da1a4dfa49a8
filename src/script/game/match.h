#pragma once

#include "parlor/rules.h"
#include "script/game/outline.h"
#include "script/state/match_state.h"

namespace parlor::script {

/// A room that has moved from another version of the rules may lack some options, and a character some fields.
inline constexpr Conversion stored_to_script{.to = Side::script, .missing = Missing::keep_default};

/// Calls the game's function with the state and with what `push_arguments` adds, and leaves `results` on the stack.
/// This is for a job of MatchState.
void call_with_state(lua_State* lua, const char* function, int results, const Job& push_arguments = {});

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
  void views(std::span<const Viewer> viewers, const Seating& seating, const ViewSink& sink) const override;
  Data save() const override { return encode(Saved{seats_, timers_, state_.save()}); }

  bool awaits(Seat seat, const Seating& seating) const override;
  bool on_clock(Seat seat, Step& step) override;

  void steer(Seat seat, Node control, Step& step) override;
  void tick(Step& step) override;
  void on_resume(Step& step) override;

  void enter(Seat seat, const std::string& name, Node character, Step& step) override;
  Data character(Seat seat) const override;
  void show(UntypedScene& scene) const override;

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

  LuaMatch(const Program& program, const Outline& outline, Saved saved);

  Command read_command(Node command) const;
  static void push_command(lua_State* lua, Seat seat, const Command& command);
  Capabilities capabilities_of(Step& step);
  /// Does nothing if the game lacks the function.
  void change(const char* function, Step& step, const Job& push_arguments = {});
  void forget_answers();

  const Outline& outline_;
  int seats_;
  std::vector<std::string> timers_;
  mutable MatchState state_;                     // Reading it may decode it, and saving it encodes it.
  std::vector<std::pair<Seat, Data>> controls_;  // These wait for tick(), so that they share its call.

  // These last until the next change.
  mutable std::vector<bool> awaited_;                // This is indexed by seat, and is empty until awaits() is called.
  mutable std::unique_ptr<const Data> common_view_;  // This is a ticking game's view, if it is the same for all.
};
PARLOR_FIELDS(LuaMatch::Saved, seats, timers, state)

}  // namespace parlor::script
