#include <gtest/gtest.h>

#include "net/connection_limiter.h"
#include "net/proxy.h"

namespace parlor::net {
namespace {

using namespace std::string_literals;

std::string client_in(const std::string& input) {
  const Endpoint client = parse_proxy_header(input).value().client.value_or(Endpoint{"none"});
  return client.host + " " + std::to_string(client.port);
}

const std::string binary_start = "\r\n\r\n\0\r\nQUIT\n"s;

TEST(ProxyHeader, NamesTheClientInEitherVersion) {
  const std::string text = "PROXY TCP6 2001:DB8:0::1 ::1 50000 7421\r\n";
  const std::string binary = binary_start + "\x21\x11\0\x0f\xc0\0\x02\x01\x7f\0\0\x01\xc3\x50\x1c\xfd\x04\0\0"s;
  EXPECT_EQ(client_in(text), "2001:db8::1 50000");
  EXPECT_EQ(client_in(binary), "192.0.2.1 50000");
  EXPECT_EQ(client_in("PROXY TCP6 ::ffff:192.0.2.1 ::1 1 2\r\n"), "192.0.2.1 1");
  EXPECT_EQ(client_in("PROXY UNKNOWN\r\n"), "none 0");
  EXPECT_EQ(client_in(binary_start + "\x20\0\0\0"s), "none 0");
  for (const std::string& header : {text, binary}) {
    EXPECT_EQ(parse_proxy_header(header + "and more\r\n")->size, header.size());
    for (std::size_t size = 0; size < header.size(); ++size) EXPECT_FALSE(parse_proxy_header(header.substr(0, size)));
  }
}

TEST(ProxyHeader, AnythingElseIsRefused) {
  for (const std::string& input :
       {"GET /"s, "PROXY \r\n"s, "PROXY TCP4 nobody ::1 1 2\r\n"s, "PROXY TCP4 192.0.2.1 ::1 65536 2\r\n"s,
        "PROXY " + std::string(200, 'x'), binary_start + "\x31\x11\0\0"s, binary_start + "\x21\x11\0\x01x"s,
        binary_start + "\x21\x11\xff\xff"}) {
    EXPECT_THROW(parse_proxy_header(input), std::runtime_error) << input;
  }
}

TEST(ForwardedFor, OnlyWhatTheProxiesAddedIsBelieved) {
  const AddressRanges proxies({"10.0.0.0/8"});
  EXPECT_EQ(forwarded_client("198.51.100.9, 192.0.2.1 ,10.0.0.2", proxies), "192.0.2.1");
  EXPECT_EQ(forwarded_client("192.0.2.1:443", proxies), "192.0.2.1");
  EXPECT_EQ(forwarded_client("[2001:db8::1]:443", proxies), "2001:db8::1");
  EXPECT_EQ(forwarded_client("192.0.2.1, unknown, 10.0.0.2", proxies), "10.0.0.2");
  EXPECT_EQ(forwarded_client("", proxies), std::nullopt);
}

TEST(ConnectionLimiter, AnIpv6NetworkIsOneAddress) {
  ConnectionLimiter limiter({.max_connections = 1}, {});
  const ConnectionLimiter::Admission first = limiter.admit("2001:db8::1", 0);
  const ConnectionLimiter::Admission second = limiter.admit("2001:db8::ffff:2", 0);
  EXPECT_EQ(first.status, AdmissionStatus::admitted);
  EXPECT_EQ(second.status, AdmissionStatus::address_full);
  EXPECT_EQ(limiter.admit("2001:db8::3", 0).status, AdmissionStatus::rejected);
  EXPECT_EQ(limiter.admit("2001:db8:0:1::1", 0).status, AdmissionStatus::admitted);
}

TEST(ConnectionLimiter, RetryingDoesNotLengthenTheWait) {
  ConnectionLimiter limiter({.connections_per_minute = 2}, {});
  for (int retry = 0; retry < 1000; ++retry) limiter.admit("192.0.2.1", 0);
  EXPECT_EQ(limiter.admit("192.0.2.1", 0).status, AdmissionStatus::rejected);
  EXPECT_EQ(limiter.admit("192.0.2.1", 90'000).status, AdmissionStatus::admitted);
}

TEST(ConnectionLimiter, ExemptAddressesAreNotCounted) {
  ConnectionLimiter limiter({.connections_per_minute = 1}, {"192.0.2.0/24"});
  for (int link = 0; link < 3; ++link) EXPECT_EQ(limiter.admit("192.0.2.7", 0).address_usage, nullptr);
}

TEST(Endpoint, NeedsAHostAndAPort) {
  EXPECT_EQ(parse_endpoint("game.example:7421").value().host, "game.example");
  EXPECT_EQ(parse_endpoint("192.0.2.1:65535").value().port, 65535);
  EXPECT_EQ(parse_endpoint("[2001:db8::1]:1").value().host, "2001:db8::1");
  for (const char* text : {"", "game.example", ":7421", "a:", "a:0", "a:65536", "a:72957", "2001:db8::1:7421",
                           "udp://a:7421", "me@a:7421", "a:7421/", "a b:7421"}) {
    EXPECT_FALSE(parse_endpoint(text)) << text;
  }
}

}  // namespace
}  // namespace parlor::net
