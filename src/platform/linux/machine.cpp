#include "platform/machine.h"

#include <arpa/inet.h>
#include <ifaddrs.h>
#include <net/if.h>
#include <unistd.h>

#include <array>
#include <climits>

#include "platform/linux/descriptor.h"

namespace parlor::platform {

std::string host_name() {
  std::array<char, HOST_NAME_MAX + 1> name{};
  checked(gethostname(name.data(), name.size()));
  return name.data();
}

std::vector<std::string> lan_addresses() {
  ifaddrs* interfaces = nullptr;
  if (getifaddrs(&interfaces) != 0) return {};
  std::vector<std::string> addresses;
  for (const ifaddrs* interface = interfaces; interface; interface = interface->ifa_next) {
    const bool usable = (interface->ifa_flags & (IFF_RUNNING | IFF_LOOPBACK)) == IFF_RUNNING;
    if (!usable || !interface->ifa_addr || interface->ifa_addr->sa_family != AF_INET) continue;
    std::array<char, INET_ADDRSTRLEN> text{};
    inet_ntop(AF_INET, &reinterpret_cast<const sockaddr_in*>(interface->ifa_addr)->sin_addr, text.data(), text.size());
    addresses.emplace_back(text.data());
  }
  freeifaddrs(interfaces);
  return addresses;
}

}  // namespace parlor::platform
