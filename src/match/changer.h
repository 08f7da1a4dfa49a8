#pragma once

#include "match/game_step.h"

namespace parlor::match {

/// Applies one input to a room's state, once it has been checked.
class Changer {
 public:
  /// `idle_ms` is the time since the last input.
  Changer(RoomState& state, MemberId sender, Millis idle_ms, Effects& effects)
      : state_(state),
        data_(state.data_),
        match_(state.match_),
        sender_(sender),
        idle_ms_(idle_ms),
        effects_(effects) {}

  // changer_seats.cpp: who comes and goes.
  void operator()(const Join& join);
  void operator()(const SeatGroup& group);
  void operator()(const AddBot& bot);
  void operator()(const Leave& leave) { remove_from_room(sender_, leave.reason); }
  void operator()(const Kick& kick);
  void operator()(const SetOnline& link) { set_online(member(sender_), link.online); }
  void operator()(const Mute& mute);
  void operator()(const Close& /*close*/) { data_.closed = true; }

  // changer_match.cpp: a match from its start to its end.
  void operator()(const SetReady& wanted);
  void operator()(const StartMatch& start);
  void operator()(const Act& act);
  void operator()(const SetAutoplay& wanted) { set_autoplay(senders_seat(), wanted.on); }
  void operator()(const BotAct& act);
  void operator()(const ClockOut& clock);
  void operator()(const FireTimer& timer);
  void operator()(const Tick& tick);
  void operator()(const Resume& resume);

  // changer_frames.cpp: a match with frame sync.
  void operator()(const RunFrame& run);
  void operator()(const ReportResult& report);

 private:
  using Leaver = GameStep::Leaver;

  Member& member(MemberId id) { return *std::ranges::find(data_.members, id, &Member::id); }
  Seat senders_seat() { return *member(sender_).seat; }

  Seat prepare_seat(std::optional<Seat> wanted, const std::optional<Stay>& stay);
  void admit(Member newcomer);
  void take_over(Member& place, const Join& join);
  void enter_running_match(Seat seat, const Player& who);
  void set_online(Member& member, bool online);
  void erase_member(MemberId id);
  void remove_from_room(MemberId id, const std::string& reason);
  void remove_bot(Seat seat, const std::string& reason);
  void end_stay(Seat seat, const std::string& reason);
  void leave_match(const Leaver& leaver, const std::string& reason);
  void quit(const Leaver& leaver, const std::string& reason);
  bool could_be_stalled(Seat seat) const;
  bool is_stalled(Seat seat) const;

  void start_if_ready(Seat starter);
  void start(Seat starter, const std::vector<bool>& playing, const SeatGroup* pairing = nullptr);
  void list_players(const std::vector<bool>& playing);
  void tell_of_players(const std::vector<bool>& playing, Step& step);
  void set_autoplay(Seat seat, bool on);
  void steer(Seat seat, SeatControl steering);
  void run_tick(Step& step);
  Result lost_by(Seat loser, std::string reason) const;
  void tell_game(Viewer seat, SeatChange change, const Leaver* leaver = nullptr);
  void abandon_match();
  int sides_that_moved() const;
  void unrate_if_unplayed();
  void end_match();

  void start_frames(bool is_from_queue);
  void finish_loading(Seat seat);
  void extend_report_limit(Seat returned);
  void leave_frames(Seat seat, Step& step);
  void review_result(Step& step);
  void end_unrated(std::string_view reason, Step& step);

  void run_game(Viewer mover, const auto& call, const Leaver* leaver = nullptr) {
    GameStep step(state_, data_, effects_, leaver);
    call(step);
    effects_.match_changed = true;
    if (data_.result) end_match();
    if (state_.review_turns(mover)) effects_.turn_began = true;
  }

  RoomState& state_;
  RoomData& data_;
  std::unique_ptr<Match>& match_;
  MemberId sender_;
  Millis idle_ms_;
  Effects& effects_;
};

}  // namespace parlor::match
