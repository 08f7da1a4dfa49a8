#include "services/sweeper.h"

namespace parlor::services {

Sweeper::Sweeper(LoopContext& context, const Registry& registry) : context_(context), sweeps_(registry.sweeps()) {
  sweeps_.emplace_back(std::bind_front(&session::Sessions::delete_orphans, &context.sessions));
  sweeps_.emplace_back([](store::Sql& sql, Millis /*now*/) { return sql.shrink(); });
  timer_.start(context.loop, 0);
}

void Sweeper::run_next() {
  constexpr Millis pause_ms = 20;
  constexpr Millis interval_ms = 60'000;
  if (stopped_) return;
  // This also finds the announcements that a killed server has left behind.
  if (next_ == 0 && !is_repeating_) context_.outbox.retry_postponed();

  const auto work = [sweep = sweeps_[next_], now = context_.loop.unix_time()](store::Sql& sql) {
    return sweep(sql, now);
  };
  context_.db.run(store::Lane::service, work, [this](std::optional<bool> has_more) {
    if (has_more.value_or(false)) has_more_ = true;
    if (++next_ < sweeps_.size()) return run_next();
    next_ = 0;
    is_repeating_ = std::exchange(has_more_, false);
    timer_.start(context_.loop, is_repeating_ ? pause_ms : interval_ms);
  });
}

}  // namespace parlor::services
