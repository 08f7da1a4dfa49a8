#include "session/client_address.h"

namespace parlor::session {

std::optional<std::string> ClientAddress::name() const {
  const auto usage = usage_.lock();
  return usage ? std::optional(usage->name) : std::nullopt;
}

net::ClientKey ClientAddress::key() const {
  return static_cast<net::ClientKey>(std::hash<std::optional<std::string>>()(name()));
}

void ClientAddress::charge(const net::Cost& cost, Millis now) const {
  if (const auto usage = usage_.lock()) usage->work.charge(cost, now);
}

bool ClientAddress::may_start_ticks(Millis now) const {
  const auto usage = usage_.lock();
  return !usage || usage->work.may_start_ticks(now);
}

store::TakeSpace ClientAddress::space_taker(Millis now) const {
  return [weak = usage_, now, granted = false](const store::WriteCount& count) mutable {
    const auto usage = weak.lock();
    granted = granted || !usage || usage->work.take_space(count.growth, now);
    return granted;
  };
}

}  // namespace parlor::session
