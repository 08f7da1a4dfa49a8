#pragma once

#include <atomic>
#include <memory>
#include <mutex>
#include <unordered_map>

#include "net/address.h"
#include "net/work_meter.h"

namespace parlor::net {

struct GateSettings {
  std::vector<std::string> http_proxies{};
  std::vector<std::string> tcp_proxies{};
  std::int64_t max_connections = 512;  // of one address
  std::int64_t connections_per_minute = 1200;
  WorkLimits work{};
};

/// Between a limit and twice that, a link is kept long enough to hear why it is refused, or to resume a session.
enum class Standing : std::uint8_t { welcome, address_full, server_full, shut_out };

/// What the links of all loops share: who is trusted, and what each address has open. Its lock is taken only when a
/// link begins.
class Gate {
 public:
  /// Each of its links holds it, so its use count is theirs and one more.
  struct Subscriber {
    Subscriber(std::string own_name, const WorkLimits& limits) : name(std::move(own_name)), work(limits) {}

    const std::string name;
    Millis paid_off_at = 0;  // its new links; under the gate's lock
    AddressMeter work;
  };

  struct Admission {
    Standing standing = Standing::welcome;
    std::shared_ptr<Subscriber> subscriber{};  // none for an address that is not throttled
  };

  Gate(const GateSettings& settings, const std::vector<std::string>& unthrottled);  // throws std::invalid_argument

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
  std::unordered_map<std::string, std::shared_ptr<Subscriber>> subscribers_;
  std::size_t sweep_at_ = 0;
};

}  // namespace parlor::net
