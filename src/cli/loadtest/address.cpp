#include "cli/loadtest/address.h"

#include <boost/url/grammar/ci_string.hpp>
#include <boost/url/parse.hpp>

namespace parlor::loadtest {
namespace {

/// Boost 1.81 lets some numbers above 65,535 wrap around.
bool has_fitting_port(const boost::urls::url_view& url) {
  return !url.has_port() || url.port() == std::to_string(url.port_number());
}

}  // namespace

net::Destination parse_address(const std::string& address, const std::string& authority) {
  constexpr std::uint16_t native_port = 7421;
  const std::string text = address.find("://") == std::string::npos ? "tcp://" + address : address;
  const auto url = boost::urls::parse_uri(text);
  const auto has_scheme = [&](std::string_view name) { return boost::urls::grammar::ci_is_equal(url->scheme(), name); };
  if (!url || !(has_scheme("tcp") || has_scheme("tls")) || url->encoded_host().empty() || url->has_userinfo() ||
      !has_fitting_port(*url) || url->encoded_path().size() > 1) {
    throw std::runtime_error("the address is HOST:PORT of the server's tcp port, with tls:// in front if it has TLS");
  }
  if (!authority.empty() && !has_scheme("tls")) throw std::runtime_error("--ca needs tls:// in front of the address");
  return {url->host_address(), url->has_port() ? url->port_number() : native_port, has_scheme("tls"), authority};
}

}  // namespace parlor::loadtest
