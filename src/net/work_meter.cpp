#include "net/work_meter.h"

#include <algorithm>

namespace parlor::net {
namespace {

using Durations = std::array<Nanos, kinds_of_work>;

constexpr Nanos second = 1000 * millisecond;
constexpr std::size_t cpu_work = 0;

/// This much of each allowance may be used at once. Storing comes in bursts, for example when all students of a class
/// save their games.
constexpr Durations bursts{2 * second, 2 * second, 25 * second};
constexpr Nanos ticks_burst = 120 * second;
// With the default rate, this keeps an address under 10 MiB in any minute.
constexpr Nanos space_burst = 44 * second;
constexpr std::int64_t small_write_bytes = 1 << 10;
constexpr Nanos share_burst = second;
constexpr Nanos heavy_debt = 50 * millisecond;

Nanos time_to_pay(std::int64_t bytes, std::int64_t rate) {
  return bytes == 0 ? 0 : static_cast<Nanos>(static_cast<double>(bytes) * second / static_cast<double>(rate));
}

/// Returns how long the allowed rates take to pay for each part of a cost.
Durations time_to_pay(const Cost& cost, const WorkRates& rates) {
  return {cost.cpu_ns * 1000 / rates.cpu_ms, time_to_pay(cost.sent_bytes, rates.sent_bytes),
          time_to_pay(cost.stored_bytes, rates.stored_bytes)};
}

// Both overloads return the new debt.
Nanos add_debt(Nanos& paid_off_at, Nanos more, Nanos now) {
  paid_off_at = std::max(paid_off_at, now) + more;
  return paid_off_at - now;
}

Nanos add_debt(std::atomic<Nanos>& paid_off_at, Nanos more, Nanos now) {
  Nanos before = paid_off_at.load(std::memory_order_relaxed);
  while (!paid_off_at.compare_exchange_weak(before, std::max(before, now) + more, std::memory_order_relaxed)) {
  }
  return std::max(before, now) + more - now;
}

}  // namespace

void AddressMeter::charge(const Cost& cost, Millis now) {
  const Durations times = time_to_pay(cost, limits_.address);
  for (std::size_t kind = 0; kind < kinds_of_work; ++kind) add_debt(paid_off_at_[kind], times[kind], now * millisecond);
  charge_ticks(cost.tick_bytes, now * millisecond);
}

void AddressMeter::charge_ticks(std::int64_t bytes, Nanos now) {
  if (bytes > 0) add_debt(ticks_paid_off_at_, time_to_pay(bytes, limits_.tick_bytes), now);
}

bool AddressMeter::may_start_ticks(Millis now) const { return ticks_paid_off_at_ - now * millisecond <= ticks_burst; }

bool AddressMeter::take_space(std::int64_t bytes, Millis now) {
  if (bytes > small_write_bytes && space_paid_off_at_ - now * millisecond > space_burst) return false;
  add_debt(space_paid_off_at_, time_to_pay(bytes, limits_.address.stored_bytes), now * millisecond);
  return true;
}

Millis AddressMeter::wait(Millis now) const {
  Nanos longest = 0;
  for (std::size_t kind = 0; kind < kinds_of_work; ++kind)
    longest = std::max(longest, paid_off_at_[kind] - now * millisecond - bursts[kind]);
  return longest / millisecond;
}

bool AddressMeter::is_paid_off(Millis now) const {
  const auto has_passed = [now](Nanos time) { return time <= now * millisecond; };
  return has_passed(ticks_paid_off_at_) && has_passed(space_paid_off_at_) &&
         std::ranges::all_of(paid_off_at_, has_passed);
}

Millis LinkMeter::charge(const Cost& cost, AddressMeter& address, std::int64_t links, Millis now_ms) {
  const Nanos now = now_ms * millisecond;
  const Durations own_times = time_to_pay(cost, address.limits_.link);
  const Durations address_times = time_to_pay(cost, address.limits_.address);
  address.charge_ticks(cost.tick_bytes, now);
  Nanos wait = 0;
  for (std::size_t kind = 0; kind < kinds_of_work; ++kind) {
    if (own_times[kind] == 0) continue;
    wait = std::max(wait, add_debt(paid_off_at_[kind], own_times[kind], now) - bursts[kind]);

    const Nanos address_wait = add_debt(address.paid_off_at_[kind], address_times[kind], now) - bursts[kind];
    if (address_wait <= 0) continue;

    const Nanos share_wait = add_debt(share_paid_off_at_, address_times[kind] * links, now) - share_burst;
    // The address's wait grows with each link that is charged, so links that were stopped together do not resume
    // together. It is the shorter of these two waits, except for light links.
    wait = std::max(wait, std::min(address_wait, 2 * share_wait));
  }
  return wait / millisecond;
}

void LinkMeter::forgo_burst(Millis now) { share_paid_off_at_ = now * millisecond + share_burst; }

bool LinkMeter::is_heavy(const AddressMeter& address, Millis now) const {
  const Nanos paid_off_at = std::max(paid_off_at_[cpu_work], address.paid_off_at_[cpu_work].load());
  return paid_off_at - now * millisecond > heavy_debt;
}

}  // namespace parlor::net
