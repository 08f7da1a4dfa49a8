#include "net/connection_limiter.h"

#include <algorithm>

namespace parlor::net {
namespace {

constexpr Millis minute_ms = 60'000;

}  // namespace

ConnectionLimiter::ConnectionLimiter(const LimiterSettings& settings, const std::vector<std::string>& unthrottled)
    : http_proxies(settings.http_proxies),
      tcp_proxies(settings.tcp_proxies),
      work_limits(settings.work),
      unthrottled_(unthrottled),
      max_connections_(settings.max_connections),
      connection_interval_(minute_ms / settings.connections_per_minute) {}

ConnectionLimiter::Admission ConnectionLimiter::admit(const std::string& address, Millis now) {
  if (unthrottled_.contain(address)) return {};
  const std::string name = address_group_of(address);

  const std::scoped_lock lock(mutex_);
  if (usage_by_address_.size() >= sweep_at_) {
    std::erase_if(usage_by_address_, [now](const auto& entry) {
      return entry.second.use_count() == 1 && entry.second->paid_off_at <= now && entry.second->work.is_paid_off(now);
    });
    sweep_at_ = 2 * usage_by_address_.size() + 1024;
  }
  std::shared_ptr<AddressUsage>& address_usage = usage_by_address_[name];
  if (!address_usage) address_usage = std::make_shared<AddressUsage>(name, work_limits);
  const Millis debt = std::max<Millis>(address_usage->paid_off_at - now, 0) + connection_interval_;
  const auto is_past = [&](int times) {
    return address_usage.use_count() > times * max_connections_ || debt > times * minute_ms;
  };
  if (is_past(2)) return {AdmissionStatus::rejected};
  address_usage->paid_off_at = now + debt;
  return {is_past(1) ? AdmissionStatus::address_full : AdmissionStatus::admitted, address_usage};
}

}  // namespace parlor::net
