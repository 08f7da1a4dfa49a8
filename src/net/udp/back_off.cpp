#include "net/udp/back_off.h"

#include <algorithm>

namespace parlor::net {

void BackOff::note_report(std::int64_t newest, std::int64_t received) {
  constexpr std::int64_t sample_size = 64;
  constexpr std::int64_t high_loss_percent = 25;
  constexpr std::int64_t low_loss_percent = 12;
  constexpr int max_divisor = 4;
  const std::int64_t sent = newest - newest_;
  if (sent < sample_size) return;
  const std::int64_t loss_percent = 100 * (sent - (received - received_)) / sent;
  if (loss_percent > high_loss_percent) divisor_ = std::min(2 * divisor_, max_divisor);
  if (loss_percent < low_loss_percent) divisor_ = std::max(divisor_ / 2, 1);
  restart(newest, received);
}

void BackOff::restart(std::int64_t newest, std::int64_t received) {
  newest_ = newest;
  received_ = received;
}

bool BackOff::allows_send(Millis idle_ms) {
  constexpr Millis max_idle_ms = 100;
  if (++skipped_ < divisor_ && idle_ms < max_idle_ms) return false;
  skipped_ = 0;
  return true;
}

}  // namespace parlor::net
