#include "testkit/playout.h"

#include <fmt/core.h>

#include "base/failure.h"
#include "base/json.h"
#include "testkit/checked_room.h"
#include "testkit/input_picker.h"
#include "testkit/stays.h"

namespace parlor::testkit {
namespace {

std::string describe(const match::RoomData& room, const match::Input& input) {
  if (const auto* join = std::get_if<match::Join>(&input.action)) {
    if (join->watch) return "a watcher joins";
    return join->who.player + (join->seat ? " takes " + name_of(join->seat) : " joins");
  }
  const match::Member* sender = room.find(input.member);
  return (sender ? name_of(sender->seat) : "the room") + ": " + to_json(encode(input.action).node());
}

class RoomPlay {
 public:
  RoomPlay(const std::shared_ptr<const Rules>& rules, const UntypedPlan& plan, SeatHooks* hooks, Playout& playout)
      : playout_(playout),
        room_(rules, plan, playout.random.fork()),
        picker_(room_.state(), plan, playout.random.fork(), hooks != nullptr) {
    if (hooks) stays_.emplace(room_.state(), *hooks);
  }

  void play(int inputs, Report& report) {
    if (stays_) stays_->turn_away(scratch_player(1));
    for (int count = 0; count < inputs && !data().closed; ++count) {
      match::Input input = picker_.next();
      if (stays_ && !stays_->admit(input)) continue;
      const std::optional<match::Effects> effects = try_input(input);
      const bool is_command = std::holds_alternative<match::Act>(input.action);
      if (is_command && effects) ++report.commands_applied;
      if (is_command && !effects) ++report.commands_refused;
      if (effects && effects->frame) ++report.frames_run;
      if (!effects || !effects->match_ended) continue;
      ++report.matches_finished;
      if (std::holds_alternative<match::Leave>(input.action)) ++report.matches_ended_by_leavers;
    }
  }

  /// Either the players leave one by one, or the room ends under them.
  void end() {
    if (playout_.random.below(2) == 0) {
      while (!data().closed && data().owner()) try_input({data().time, data().owner()->id, match::Leave{}});
    }
    constexpr std::array reasons{"room_closed", "game_error", "room_lost"};
    if (stays_) stays_->end_all(reasons.at(playout_.random.below(std::ssize(reasons))));
  }

 private:
  const match::RoomData& data() const { return room_.state().data(); }

  std::optional<match::Effects> try_input(const match::Input& input) {
    playout_.note(describe(data(), input));
    std::optional<match::Effects> effects = room_.try_input(input);
    if (!effects) return std::nullopt;
    picker_.note(*effects);
    if (stays_) stays_->follow(*effects);
    return effects;
  }

  Playout& playout_;
  CheckedRoom room_;
  InputPicker picker_;
  std::optional<Stays> stays_;
};

}  // namespace

std::string for_each_seed(std::uint64_t first_seed, int playouts, const std::function<void(Playout&)>& play) {
  for (int count = 0; count < playouts; ++count) {
    const std::uint64_t seed = first_seed + count;
    Playout playout{Random::from_number(seed)};
    if (const std::optional<std::string> failure = failure_of([&] { play(playout); }))
      return fmt::format("{}\nwith seed {}, after these inputs (seats count from 0):{}", *failure, seed,
                         playout.history);
  }
  return "";
}

void play_room(const std::shared_ptr<const Rules>& rules, const UntypedPlan& plan, SeatHooks* hooks, Playout& playout,
               Report& report) {
  RoomPlay room(rules, plan, hooks, playout);
  room.play(plan.inputs_per_playout, report);
  room.end();
}

}  // namespace parlor::testkit
