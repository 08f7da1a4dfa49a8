#include "room/thought.h"

#include <chrono>

#include "base/failure.h"

namespace parlor::room {
namespace {

constexpr std::chrono::milliseconds budget{500};

Thought::Decision decide(const Rules& rules, const Data& view, BotTurn turn) {
  using Clock = std::chrono::steady_clock;
  turn.out_of_time = [deadline = Clock::now() + budget] { return Clock::now() > deadline; };
  Thought::Decision decision;
  decision.failure = failure_of([&] { decision.choice = rules.think(view.node(), turn); });
  return decision;
}

}  // namespace

std::optional<Millis> bot_plays_from(const Table& table, Seat seat, const BotSettings& settings) {
  const Chair& chair = table.state().chairs[seat];
  if (chair.bot || chair.autoplay) return 0;
  if (chair.dropped_at && table.covers()) return *chair.dropped_at + settings.cover_after_ms;
  return std::nullopt;
}

std::shared_ptr<Thought> Thought::begin(BotHall& hall, net::ClientKey client, const Table& table, Seat seat,
                                        const net::Loop::Task& wake) {
  const auto thought = std::make_shared<Thought>(table.view(seat));
  const int level = table.state().chairs[seat].bot.value_or(max_bot_level);
  const BotTurn turn{.seat = seat, .level = level, .random = hall.entropy.fork()};
  const std::weak_ptr wanted = thought;
  const bool accepted = hall.thinkers.run(
      hall.loop, client,
      [wanted, rules = table.rules(), view = thought->view, turn] {
        return wanted.expired() ? Decision() : decide(*rules, view, turn);
      },
      [wanted, wake](const Decision& decision) {
        if (wanted.expired()) return;
        wanted.lock()->decision = decision;
        wake();
      });
  return accepted ? thought : nullptr;
}

}  // namespace parlor::room
