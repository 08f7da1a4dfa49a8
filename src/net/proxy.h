// A proxy has two ways to say whose connection it carries: a PROXY header, or X-Forwarded-For.
#pragma once

#include "net/address.h"

namespace parlor::net {

inline constexpr std::size_t max_proxy_header_bytes = 4096;

struct ProxyHeader {
  std::size_t size = 0;
  std::optional<Endpoint> client;  // It is empty in the proxy's own health checks.
};

/// Parses a PROXY header of version 1 or 2. Returns nothing while the header is incomplete, and throws
/// std::runtime_error if it is wrong.
std::optional<ProxyHeader> parse_proxy_header(std::string_view input);

/// Returns the last address of an X-Forwarded-For list that does not belong to a proxy. The addresses before it come
/// from the client, so they cannot be trusted.
std::optional<std::string> forwarded_client(std::string_view list, const AddressRanges& proxies);

}  // namespace parlor::net
