#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

namespace parlor::net {

struct Endpoint {
  std::string host;
  std::uint16_t port = 0;  // It is 0 if a proxy did not give the port.
};

/// Returns the usual text form of an address of 4 or 16 bytes. An IPv4 address that is mapped into IPv6 is shown as
/// IPv4.
std::string format_address(std::string_view octets);
/// Returns the usual text form of an address in any form, or nothing if the text is not an address.
std::optional<std::string> parse_address(std::string_view text);

/// Reads HOST:PORT, where the host is a name, an IPv4 address or an IPv6 address in brackets. Returns nothing for any
/// other text.
std::optional<Endpoint> parse_endpoint(std::string_view text);

/// Returns what the limits count as one address. That is an IPv4 address, or the /64 network of an IPv6 address,
/// because one customer usually has that whole network.
std::string address_group_of(const std::string& address);

/// Holds ranges of IPv4 and IPv6 addresses, such as 10.0.0.0/8. An address without a length is a range of one.
class AddressRanges {
 public:
  /// Throws std::invalid_argument if a text is not a range.
  explicit AddressRanges(const std::vector<std::string>& cidrs);

  bool contain(const std::string& address) const;

 private:
  std::vector<std::vector<bool>> prefixes_;
};

}  // namespace parlor::net
