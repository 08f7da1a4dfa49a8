#include "net/link_set.h"

#include <algorithm>

namespace parlor::net {

void LinkSet::stop(const Refusal& reason) {
  loop_.assert_in_loop_thread();
  stopped_ = reason;
  std::vector links(links_.begin(), links_.end());
  // A simulation could not repeat an order that depends on memory addresses.
  std::ranges::sort(links, {}, &Link::address);
  for (const auto& link : links) link->close(reason);
}

void LinkSet::queue_heavy(std::shared_ptr<Link> link) {
  heavy_links_.push_back(std::move(link));
  if (!std::exchange(serves_heavy_, true)) loop_.post([this] { serve_heavy(); });
}

void LinkSet::serve_heavy() {
  constexpr Nanos slice_ns = 50'000;
  const Nanos slice_ends = loop_.precise_now() + slice_ns;
  while (!heavy_links_.empty()) {
    if (const Millis delay = heavy_delayed_until_ / millisecond - loop_.now(); delay > 0)
      return heavy_timer_.start(loop_, delay);
    const std::shared_ptr<Link> link = std::move(heavy_links_.front());
    heavy_links_.pop_front();
    current_heavy_link_ = link.get();
    link->proceed();
    current_heavy_link_ = nullptr;
    if (loop_.precise_now() >= slice_ends) return loop_.post([this] { serve_heavy(); });
  }
  serves_heavy_ = false;
}

void LinkSet::delay_heavy(Nanos work) {
  constexpr int slowdown = 3;
  constexpr Nanos longest_delay = 50 * millisecond;
  const Nanos now = loop_.now() * millisecond;
  heavy_delayed_until_ = std::min(std::max(heavy_delayed_until_, now) + slowdown * work, now + longest_delay);
}

}  // namespace parlor::net
