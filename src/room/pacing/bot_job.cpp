#include "room/pacing/bot_job.h"

#include <chrono>

#include "base/failure.h"

namespace parlor::room {
namespace {

constexpr std::chrono::milliseconds budget{500};

BotJob::Decision decide(const Rules& rules, const Data& view, BotTurn turn) {
  using Clock = std::chrono::steady_clock;
  turn.out_of_time = [deadline = Clock::now() + budget] { return Clock::now() > deadline; };
  BotJob::Decision decision;
  decision.failure = failure_of([&] { decision.choice = rules.think(view.node(), turn); });
  return decision;
}

}  // namespace

std::optional<Millis> bot_plays_from(const match::RoomState& state, Seat seat, const BotSettings& settings) {
  if (state.data().chairs.empty()) return std::nullopt;
  const match::SeatState& seat_state = state.data().chairs[seat];
  if (seat_state.bot || seat_state.autoplay) return 0;
  if (seat_state.dropped_at && state.bots_cover()) return *seat_state.dropped_at + settings.cover_after_ms;
  return std::nullopt;
}

std::shared_ptr<BotJob> BotJob::begin(BotPool& pool, net::ClientKey client, const match::RoomState& state, Seat seat,
                                      const net::Loop::Task& wake) {
  const auto job = std::make_shared<BotJob>(state.view(seat));
  const int level = state.data().chairs[seat].bot.value_or(max_bot_level);
  const BotTurn turn{.seat = seat, .level = level, .random = pool.entropy.fork()};
  const std::weak_ptr wanted = job;
  const bool accepted = pool.bot_workers.run(
      pool.loop, client,
      [wanted, rules = state.rules(), view = job->view, turn] {
        return wanted.expired() ? Decision() : decide(*rules, view, turn);
      },
      [wanted, wake](const Decision& decision) {
        if (wanted.expired()) return;
        wanted.lock()->decision = decision;
        wake();
      });
  return accepted ? job : nullptr;
}

}  // namespace parlor::room
