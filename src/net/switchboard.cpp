#include "net/switchboard.h"

#include <algorithm>

namespace parlor::net {

void Switchboard::stop(const Refusal& reason) {
  stopped_ = reason;
  std::vector links(links_.begin(), links_.end());
  std::ranges::sort(links, {}, &Link::address);  // not by their places in memory, which a simulation cannot repeat
  for (const auto& link : links) link->close(reason);
}

void Switchboard::queue_heavy(std::shared_ptr<Link> link) {
  if (heavy_links_.empty() && !heavy_link_in_turn_) loop_.post([this] { serve_heavy(); });
  heavy_links_.push_back(std::move(link));
}

void Switchboard::serve_heavy() {
  constexpr Nanos slice_ns = 50'000;
  const Nanos until = loop_.precise_now() + slice_ns;
  do {
    const std::shared_ptr<Link> link = std::move(heavy_links_.front());
    heavy_links_.pop_front();
    heavy_link_in_turn_ = link.get();
    link->proceed();
  } while (!heavy_links_.empty() && loop_.precise_now() < until);
  heavy_link_in_turn_ = nullptr;
  if (!heavy_links_.empty()) loop_.post([this] { serve_heavy(); });
}

}  // namespace parlor::net
