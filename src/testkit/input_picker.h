#pragma once

#include "match/room_state.h"
#include "parlor/schema.h"
#include "parlor/testkit.h"

namespace parlor::testkit {

/// Stands for all the people, bots and clocks of one room, and picks what happens there next.
class InputPicker {
 public:
  /// The owner adds bots to a room that may have empty seats, and with `adds_bots` to any other too.
  InputPicker(const match::RoomState& state, const UntypedPlan& plan, Random random, bool adds_bots);

  /// The room may refuse this input.
  match::Input next();
  /// Call it after each input that was applied.
  void note(const match::Effects& effects);

 private:
  bool is_world() const { return state_.info().is_world(); }
  bool is_playing() const { return data_.phase == match::Phase::playing; }
  bool is_awaited(Viewer seat) const { return seat && !data_.chairs.empty() && data_.chairs[*seat].awaited_since; }
  bool one_in(int times) { return random_.below(times) == 0; }
  int players() const { return data_.people_seated() + data_.bots(); }

  int pick_table_size();
  bool fires_timer(Millis time);
  bool wants_newcomer();
  bool wants_to_leave();
  Player absent_player();
  Seat free_seat();
  match::Input watcher(Millis time);
  match::Input newcomer(Millis time);
  const match::Member& pick_member();
  match::Input between_matches(Millis time, const match::Member& member);
  match::Input during_match(Millis time, const match::Member& member);
  match::BotAct bots_move(Seat seat);
  Data control_for(Seat seat);
  match::Tick some_ticks();
  Data frame_input_of(Seat seat);
  match::RunFrame next_frame();

  const match::RoomState& state_;
  const match::RoomData& data_ = state_.data();
  const UntypedPlan& plan_;
  Random random_;
  bool adds_bots_;
  Type frame_input_type_ = state_.rules()->schema().control.value_or(type_of<Data>());
  int table_size_ = pick_table_size();
  bool plays_to_the_end_ = one_in(2);  // Otherwise leavers would end most long matches before their time.
  std::optional<Data> departed_;       // The next player who enters a world brings this character back.
  MemberId last_member_ = 0;
};

}  // namespace parlor::testkit
