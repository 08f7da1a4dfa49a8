// These classes limit the work that a client causes, for its link and for its address. A client that is over a limit
// only has to wait. Work adds to a debt, which the allowed rate pays off as time passes.
#pragma once

#include <array>
#include <atomic>

#include "net/cost.h"
#include "parlor/game.h"

namespace parlor::net {

/// These amounts are allowed in each second.
struct WorkRates {
  std::int64_t cpu_ms = 0;
  std::int64_t sent_bytes = 0;
  std::int64_t stored_bytes = 0;
};

struct WorkLimits {
  WorkRates link{.cpu_ms = 100, .sent_bytes = 2 << 20, .stored_bytes = 64 << 10};
  WorkRates address{.cpu_ms = 200, .sent_bytes = 16 << 20, .stored_bytes = 96 << 10};
  std::int64_t tick_bytes = 128 << 10;  // The ticks of one address may store this much in each second.
};

/// The kinds are CPU time, bytes sent and bytes stored.
inline constexpr std::size_t kinds_of_work = 3;

/// Measures the work of all the links of one address. Any loop may use it.
class AddressMeter {
 public:
  explicit AddressMeter(const WorkLimits& limits) : limits_(limits) {}

  void charge(const Cost& cost, Millis now);
  /// Returns how long it takes until the address is within its limits again.
  Millis wait(Millis now) const;
  /// Waiting would not stop the ticks of a running match. So an address that is over this limit is only kept from
  /// starting more matches.
  bool may_start_ticks(Millis now) const;
  /// A write is charged after it is done, so many links could each get one large write past the limit. To prevent that,
  /// call this while the write is made. It returns false if the write must be refused. A small write is never refused.
  bool take_space(std::int64_t bytes, Millis now);
  /// Returns whether the address has no debt left, so that its meter can be deleted.
  bool is_paid_off(Millis now) const;

 private:
  friend class LinkMeter;

  void charge_ticks(std::int64_t bytes, Nanos now);

  const WorkLimits& limits_;
  std::array<std::atomic<Nanos>, kinds_of_work> paid_off_at_{};
  std::atomic<Nanos> ticks_paid_off_at_ = 0;
  std::atomic<Nanos> space_paid_off_at_ = 0;
};

/// Measures the work of one link. While its address is over a limit, the link gets an equal share of that limit. So the
/// heavy links of a shared address wait, one after another, and the light ones go on.
class LinkMeter {
 public:
  /// Charges the link and its address, which has `links` links. Returns how long this link has to wait.
  Millis charge(const Cost& cost, AddressMeter& address, std::int64_t links, Millis now);
  /// Call this for a link that begins while its address is over a limit. The link gets its share, but no burst.
  void forgo_burst(Millis now);

  /// Returns whether the link or its address has recently used more CPU time than its limit, so that other links should
  /// go first.
  bool is_heavy(const AddressMeter& address, Millis now) const;

 private:
  std::array<Nanos, kinds_of_work> paid_off_at_{};
  Nanos share_paid_off_at_ = 0;
};

}  // namespace parlor::net
