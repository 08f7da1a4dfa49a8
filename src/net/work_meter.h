// Limits on the work that a client causes, for its link and for its address. A client that is past one only waits.
#pragma once

#include <array>
#include <atomic>

#include "net/cost.h"
#include "parlor/game.h"

namespace parlor::net {

/// For each second.
struct WorkRates {
  std::int64_t cpu_ms = 0;
  std::int64_t sent_bytes = 0;
  std::int64_t stored_bytes = 0;
};

struct WorkLimits {
  WorkRates link{.cpu_ms = 100, .sent_bytes = 2 << 20, .stored_bytes = 64 << 10};
  WorkRates address{.cpu_ms = 200, .sent_bytes = 16 << 20, .stored_bytes = 96 << 10};
  std::int64_t tick_bytes = 128 << 10;  // of an address, for each second
};

/// CPU time, bytes sent and bytes stored.
inline constexpr std::size_t kinds_of_work = 3;

/// The work of all the links of one address. Any loop may use it.
class AddressMeter {
 public:
  explicit AddressMeter(const WorkLimits& limits) : limits_(limits) {}

  void charge(const Cost& cost, Millis now);
  /// How long it takes until the address is within its limits again.
  Millis wait(Millis now) const;
  /// No wait would stop the ticks of a running match, so past their limit it may only begin no more matches.
  bool may_start_ticks(Millis now) const;
  /// A write is charged once it is done, so many links could each be one large write ahead of the limit. This is asked
  /// as the write is made. False if it must be refused, which a small one never is.
  bool take_space(std::int64_t bytes, Millis now);
  /// Whether it has nothing to remember.
  bool is_paid_off(Millis now) const;

 private:
  friend class LinkMeter;

  void charge_ticks(std::int64_t bytes, Nanos now);

  const WorkLimits& limits_;
  std::array<std::atomic<Nanos>, kinds_of_work> paid_off_at_{};
  std::atomic<Nanos> ticks_paid_off_at_ = 0;
  std::atomic<Nanos> space_paid_off_at_ = 0;
};

/// The work of one link. While its address is past a limit, the link gets an equal share of that limit. So the heavy
/// links of a shared address wait, each in its turn, and the light ones go on.
class LinkMeter {
 public:
  /// Charges the address too, which has that many links. Returns how long this one has to wait.
  Millis charge(const Cost& cost, AddressMeter& address, std::int64_t links, Millis now);
  /// For a link that comes while its address is past a limit. It gets its share, but nothing in advance.
  void forgo_burst(Millis now);

  /// Whether it or its address has of late used the CPU faster than the limit, so that others should go first.
  bool is_heavy(const AddressMeter& address, Millis now) const;

 private:
  std::array<Nanos, kinds_of_work> paid_off_at_{};
  Nanos share_paid_off_at_ = 0;
};

}  // namespace parlor::net
