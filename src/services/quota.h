#pragma once

#include "base/throttle.h"
#include "services/call.h"

namespace parlor::services {

/// How often one address may do something that costs the server more than the asking. All loops share it.
class Quota {
 public:
  Quota(std::int64_t per_minute, std::string_view what)
      : throttle_({static_cast<int>(per_minute), 60'000 / per_minute}), what_(what) {}

  Verdict charge(const Request& request) {
    const std::optional<std::string> address = request.session.client_address().name();
    if (!address || throttle_.charge(*address, request.context.loop.now())) return {};
    return Refusal{"throttled", "too many " + std::string(what_) + " from your address; wait a minute"};
  }

 private:
  Throttle throttle_;
  std::string_view what_;
};

}  // namespace parlor::services
