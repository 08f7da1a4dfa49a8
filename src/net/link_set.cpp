#include "net/link_set.h"

#include <algorithm>

namespace parlor::net {

void LinkSet::stop(const Refusal& reason) {
  loop_.assert_in_loop_thread();
  stopped_ = reason;
  std::vector links(links_.begin(), links_.end());
  std::ranges::sort(links, {}, &Link::address);  // not by their places in memory, which a simulation cannot repeat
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
    if (const Millis rest = heavy_rest_until_ / millisecond - loop_.now(); rest > 0)
      return heavy_timer_.start(loop_, rest);
    const std::shared_ptr<Link> link = std::move(heavy_links_.front());
    heavy_links_.pop_front();
    heavy_link_in_turn_ = link.get();
    link->proceed();
    heavy_link_in_turn_ = nullptr;
    if (loop_.precise_now() >= slice_ends) return loop_.post([this] { serve_heavy(); });
  }
  serves_heavy_ = false;
}

void LinkSet::rest_heavy(Nanos work) {
  constexpr int slowdown = 3;
  constexpr Nanos longest_rest = 50 * millisecond;
  const Nanos now = loop_.now() * millisecond;
  heavy_rest_until_ = std::min(std::max(heavy_rest_until_, now) + slowdown * work, now + longest_rest);
}

}  // namespace parlor::net
