// These functions tell how other machines can find this one.
#pragma once

#include <string>
#include <vector>

namespace parlor::platform {

/// Throws std::system_error if the system cannot tell the name.
std::string host_name();

/// Returns the IPv4 addresses at which other machines can reach this one.
std::vector<std::string> lan_addresses();

}  // namespace parlor::platform
