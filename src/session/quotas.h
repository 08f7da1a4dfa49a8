#pragma once

#include <optional>

#include "account/throttle.h"

namespace parlor::session {

/// Whom a request counts against; empty for an address that is exempt from throttling.
using Origin = std::optional<std::string>;

/// In a minute, for one address.
struct QuotaSettings {
  std::int64_t guests = 300;
  std::int64_t logins = 300;
  std::int64_t rooms = 600;
};

/// How often one address may do something that costs the server more than the asking. All loops share it.
class Quota {
 public:
  Quota(std::int64_t per_minute, std::string_view what)
      : throttle_({static_cast<int>(per_minute), 60'000 / per_minute}), what_(what) {}

  Verdict charge(const Origin& origin, Millis now) {
    if (!origin || throttle_.charge(*origin, now)) return {};
    return Refusal{"throttled", "too many " + std::string(what_) + " from your address; wait a minute"};
  }

 private:
  account::Throttle throttle_;
  std::string_view what_;
};

struct Quotas {
  explicit Quotas(const QuotaSettings& settings)
      : guests(settings.guests, "new guests"), logins(settings.logins, "logins"), rooms(settings.rooms, "rooms") {}

  Quota guests;
  Quota logins;
  Quota rooms;
  /// Ids that no room has. A whole class may try one before its room is made.
  account::Throttle missed_rooms{{.burst = 80, .interval = 2000}};
  /// Short ids that it has given to new rooms. Making a room shows that no room had its id, as a miss does.
  account::Throttle chosen_ids{{.burst = 300, .interval = 2000}};
};

}  // namespace parlor::session
