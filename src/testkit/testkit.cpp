#include "parlor/testkit.h"

#include <fmt/core.h>

#include "base/json.h"
#include "match/room_data.h"
#include "testkit/playout.h"

namespace parlor::testkit {
namespace {

/// Gives the seats the data of a plan, and checks that the game keeps what they are worth.
class PlannedSeats final : public SeatHooks {
 public:
  PlannedSeats(const UntypedPlan& plan, Playout& playout) : plan_(plan), playout_(playout) {}

  std::optional<Data> enter(const Player& who, const SeatEntry<>& entry) override {
    Data data = plan_.seat_data(entry.seat, match::is_bot(who.player), playout_.random);
    playout_.note(fmt::format("{} brings {}", who.player, to_json(data.node())));
    brought_ += worth_of(data);
    return data;
  }

  void exit(const Player& who, const SeatExit<Data>& exit) override {
    playout_.note(fmt::format("{} takes away {}", who.player, to_json(exit.data.node())));
    brought_ -= worth_of(exit.data);
  }

  void result(const MatchSummary& /*summary*/) override {}

  void audit(const std::vector<Data>& seats) override {
    std::int64_t total = 0;
    for (const Data& data : seats) total += worth_of(data);
    if (total != brought_)
      throw std::runtime_error(fmt::format("the seats are worth {} together, and should be worth {}", total, brought_));
  }

 private:
  std::int64_t worth_of(const Data& data) const { return plan_.worth && data != Data() ? plan_.worth(data) : 0; }

  const UntypedPlan& plan_;
  Playout& playout_;
  std::int64_t brought_ = 0;
};

}  // namespace

Report run(const std::shared_ptr<const Rules>& rules, const UntypedPlan& plan) {
  if (plan.worth && !plan.seat_data) return {.failure = "a plan with worth needs seat_data"};
  if (plan.seat_data && rules->info().is_world())
    return {.failure = "a world's seats have characters, so its plan cannot have seat_data"};

  Report report;
  report.failure = for_each_seed(plan.seed, plan.playouts, [&](Playout& playout) {
    PlannedSeats seats(plan, playout);
    play_room(rules, plan, plan.seat_data ? &seats : nullptr, playout, report);
  });
  return report;
}

}  // namespace parlor::testkit
