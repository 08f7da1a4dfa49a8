#include "room/pacing/tick_clock.h"

#include "base/log.h"
#include "journal/pending_writes.h"

namespace parlor::room {
namespace {

constexpr Millis max_unstored_ms = 250;
constexpr Millis max_catch_up_ms = 100;
constexpr Millis report_interval_ms = 10'000;
constexpr int rooms_in_commit_group = 16;

}  // namespace

void TickLag::add(Millis lost, Millis now) {
  ++delays_;
  longest_ = std::max(longest_, lost);
  if (now < next_report_at_) return;
  log::warning("tick games are running slow, as the CPU or the database is overloaded (delays: {}, the longest {} ms)",
               std::exchange(delays_, 0), std::exchange(longest_, 0));
  next_report_at_ = now + report_interval_ms;
}

void TickClock::start(const match::RoomState& state, Millis now) {
  origin_ = now - state.data().time;
  wait_until_ = 0;
  running_ = true;
}

std::optional<Millis> TickClock::due(const match::RoomState& state, Millis stored_time) const {
  const match::RoomData& data = state.data();
  if (!state.ticking()) return std::nullopt;
  if (!running_) return state.info().drop_in || data.people_online() == data.people_seated() ? 0 : wait_until_;
  if (state.next_tick_time() - stored_time > max_unstored_ms) return std::nullopt;
  return origin_ + state.next_tick_time();
}

void TickClock::count_tick(const match::RoomState& state, Millis now) {
  const Millis late = now - (origin_ + state.next_tick_time());
  lag_.lateness.add(static_cast<double>(late));
  const Millis lost = late - max_catch_up_ms;
  if (lost <= 0) return;
  origin_ += lost;
  lag_.add(lost, now);
}

bool TickClock::ends_run(const match::RoomState& state) const {
  const match::RoomData& data = state.data();
  const int rate = state.info().tick_rate;
  // The loop's steps are counted from the time of tick 0, so that rounding to milliseconds cannot skip or repeat one.
  const Millis time_of_tick_0 = origin_ + data.time - data.tick * 1000 / rate;
  const std::int64_t loop_step = time_of_tick_0 * rate / 1000 + data.tick;
  const std::int64_t steps_in_run = (journal::tick_run_ms * rate + 999) / 1000;
  return (loop_step + room_number_ / rooms_in_commit_group) % steps_in_run == 0;
}

}  // namespace parlor::room
