#pragma once

#include "net/link.h"
#include "net/workers.h"
#include "store/write_count.h"

namespace parlor::session {

/// The network address of a session's last link, which its limits count against. An exempt address has no limits.
class ClientAddress {
 public:
  ClientAddress() = default;
  explicit ClientAddress(const net::Link& link) : usage_(link.address_usage()) {}

  /// Returns nothing for an exempt address.
  std::optional<std::string> name() const;
  net::ClientKey key() const;

  void charge(const net::Cost& cost, Millis now) const;
  bool may_start_ticks(Millis now) const;
  /// The result can be called on any thread. It takes the space only once, even if its transaction starts over.
  store::TakeSpace space_taker(Millis now) const;

 private:
  std::weak_ptr<net::ConnectionLimiter::AddressUsage> usage_;
};

}  // namespace parlor::session
