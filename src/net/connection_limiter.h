#pragma once

#include <atomic>
#include <memory>
#include <mutex>
#include <unordered_map>

#include "net/address.h"
#include "net/work_meter.h"

namespace parlor::net {

struct LimiterSettings {
  std::vector<std::string> http_proxies{};
  std::vector<std::string> tcp_proxies{};
  std::int64_t max_connections = 512;  // This limit and the next apply to each address.
  std::int64_t connections_per_minute = 1200;
  WorkLimits work{};
};

/// Says whether a new link is within the limits. Up to twice a limit, the link stays open long enough to learn why it
/// is refused, or to resume a session. Beyond that it is rejected, which closes it at once.
enum class AdmissionStatus : std::uint8_t { admitted, address_full, server_full, rejected };

/// Holds what the links of all loops share: which proxies are trusted, and what each address is using. Its lock is
/// taken only when a link begins.
class ConnectionLimiter {
 public:
  /// Records what one address is using. The limiter holds one reference and each link of the address holds another, so
  /// the use count tells the number of links.
  struct AddressUsage {
    AddressUsage(std::string own_name, const WorkLimits& limits) : name(std::move(own_name)), work(limits) {}

    const std::string name;
    /// At this time the allowed rate will have paid for the address's new links. The limiter's lock protects it.
    Millis paid_off_at = 0;
    AddressMeter work;
  };

  struct Admission {
    AdmissionStatus status = AdmissionStatus::admitted;
    std::shared_ptr<AddressUsage> address_usage{};  // It is null for an address that is not throttled.
  };

  /// Throws std::invalid_argument if a setting is not an address range.
  ConnectionLimiter(const LimiterSettings& settings, const std::vector<std::string>& unthrottled);

  Admission admit(const std::string& address, Millis now);

  const AddressRanges http_proxies;
  const AddressRanges tcp_proxies;
  const WorkLimits work_limits;
  std::atomic<std::int64_t> unread_output_bytes = 0;
  std::atomic<bool> draining = false;

 private:
  const AddressRanges unthrottled_;
  const std::int64_t max_connections_;
  const Millis connection_interval_;
  std::mutex mutex_;
  std::unordered_map<std::string, std::shared_ptr<AddressUsage>> usage_by_address_;
  std::size_t sweep_at_ = 0;
};

}  // namespace parlor::net
