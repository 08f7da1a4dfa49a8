#include "net/address.h"

#include <algorithm>
#include <boost/url/authority_view.hpp>
#include <charconv>
#include <stdexcept>

#include "base/text.h"
#include "platform/socket.h"

namespace parlor::net {
namespace {

constexpr std::size_t ipv4_bytes = 4;
constexpr std::size_t ipv6_bytes = 16;

/// Returns one bit for the family and then the bits of the address, highest first. The result is empty if the text is
/// not an address.
std::vector<bool> bits_of(std::string_view text) {
  const std::string octets = platform::ip_to_octets(text);
  if (octets.empty()) return {};
  std::vector<bool> bits{octets.size() == ipv6_bytes};
  for (const unsigned byte : bytes_of(octets)) {
    for (unsigned mask = 0x80; mask != 0; mask >>= 1) bits.push_back((byte & mask) != 0);
  }
  return bits;
}

std::vector<bool> prefix_of(const std::string& cidr) {
  const std::size_t slash = cidr.find('/');
  std::vector<bool> prefix = bits_of(cidr.substr(0, slash));
  std::size_t length = prefix.size() - 1;
  bool parsed = true;
  if (slash != std::string::npos) {
    const auto [end, error] = std::from_chars(cidr.data() + slash + 1, cidr.data() + cidr.size(), length);
    parsed = error == std::errc() && *end == '\0';
  }
  if (!parsed || length >= prefix.size()) {
    throw std::invalid_argument(quote(cidr) + " is not an address range such as 10.0.0.0/8");
  }
  prefix.resize(1 + length);
  return prefix;
}

}  // namespace

std::string format_address(std::string_view octets) {
  constexpr std::string_view mapped_ipv4("\0\0\0\0\0\0\0\0\0\0\xff\xff", ipv6_bytes - ipv4_bytes);
  if (octets.starts_with(mapped_ipv4)) octets.remove_prefix(mapped_ipv4.size());
  return platform::ip_to_text(octets);
}

std::optional<std::string> parse_address(std::string_view text) {
  const std::string octets = platform::ip_to_octets(text);
  return octets.empty() ? std::nullopt : std::optional(format_address(octets));
}

std::optional<Endpoint> parse_endpoint(std::string_view text) {
  const auto parsed = boost::urls::parse_authority(text);
  if (!parsed || parsed->has_userinfo() || parsed->encoded_host().empty()) return std::nullopt;
  // Boost 1.81 lets some numbers above 65,535 wrap around.
  if (parsed->port_number() == 0 || parsed->port() != std::to_string(parsed->port_number())) return std::nullopt;
  return Endpoint{parsed->host_address(), parsed->port_number()};
}

std::string address_group_of(const std::string& address) {
  const std::string octets = platform::ip_to_octets(address);
  if (octets.size() != ipv6_bytes) return address;
  return format_address(octets.substr(0, ipv6_bytes / 2) + std::string(ipv6_bytes / 2, '\0')) + "/64";
}

AddressRanges::AddressRanges(const std::vector<std::string>& cidrs) {
  for (const std::string& cidr : cidrs) prefixes_.push_back(prefix_of(cidr));
}

bool AddressRanges::contain(const std::string& address) const {
  if (prefixes_.empty()) return false;
  const std::vector<bool> bits = bits_of(address);
  return std::ranges::any_of(
      prefixes_, [&](const auto& prefix) { return std::ranges::mismatch(prefix, bits).in1 == prefix.end(); });
}

}  // namespace parlor::net
