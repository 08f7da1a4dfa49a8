#include "games/jungle/jungle.h"

#include "parlor/rules_of.h"
#include "sim/playbook.h"

namespace parlor::sim {
namespace {

using jungle::Jungle;

/// Most duels begin close to their end, so that a run of seconds has knockouts and time-outs.
struct HastyJungle : Jungle {
  static State setup(const Options& options, Step& step) {
    State state = Jungle::setup(options, step);
    if (step.random().below(5) == 0) return state;
    state.countdown_ticks = 5;
    state.ends_at = 15 + step.random().below(150);
    state.hit_points = {25, 25};
    state.archers[0].at = {2000, 0};
    return state;
  }

  static void tick(State& state, Step& step) {
    Jungle::tick(state, step);
    if (step.tick() % 11 == 0) step.emit(Audience::all(), Beat{step.tick()});
  }
};

std::string jungle_options(Schedule& dice) { return fmt::format(R"({{"reported":{}}})", dice.percent(30)); }

Data jungle_control(Schedule& dice, const replication::RoomView& view) {
  BotTurn turn{.seat = *view.seat, .random = dice.random().fork()};
  return encode(Jungle::bot(decode<Jungle::View>(view.view.node()), turn));
}

bool jungle_obeys(Node view, Seat seat, Node control) {
  return decode<Jungle::View>(view).archers.at(seat).aim == decode<Jungle::Control>(control).aim;
}

std::string jungle_command(Schedule& dice) { return fmt::format(R"("do":"attack","damage":{})", dice.between(0, 8)); }

}  // namespace

Playbook jungle_playbook() {
  return {.rules = rules_of<HastyJungle>(),
          .with_bots = true,
          .options = jungle_options,
          .control = jungle_control,
          .obeys = jungle_obeys,
          .command = jungle_command};
}

}  // namespace parlor::sim
