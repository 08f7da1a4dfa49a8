#include "net/proxy.h"

#include <boost/algorithm/string/split.hpp>
#include <boost/algorithm/string/trim.hpp>
#include <boost/endian/conversion.hpp>
#include <charconv>
#include <stdexcept>

#include "base/text.h"

namespace parlor::net {
namespace {

using namespace std::string_view_literals;

constexpr std::string_view text_signature = "PROXY ";
constexpr std::string_view binary_signature = "\r\n\r\n\0\r\nQUIT\n"sv;

[[noreturn]] void refuse_header(const std::string& cause) { throw std::runtime_error("bad PROXY header: " + cause); }

std::vector<std::string> split_at(char separator, std::string_view text) {
  std::vector<std::string> parts;
  return boost::split(parts, text, [separator](char character) { return character == separator; });
}

/// The line has the form "PROXY TCP4 source destination source-port destination-port".
std::optional<ProxyHeader> parse_text_header(std::string_view input) {
  constexpr std::size_t max_line_bytes = 107;
  const std::size_t end = input.substr(0, max_line_bytes).find("\r\n");
  if (end == std::string_view::npos) {
    if (input.size() >= max_line_bytes) refuse_header("the line is too long");
    return std::nullopt;
  }
  const std::vector<std::string> words = split_at(' ', input.substr(0, end));
  if (words[1] == "UNKNOWN") return ProxyHeader{end + 2, std::nullopt};
  if (words.size() != 6 || (words[1] != "TCP4" && words[1] != "TCP6"))
    refuse_header("expected TCP4 or TCP6, and four fields");
  const std::optional<std::string> host = parse_address(words[2]);
  std::uint16_t port = 0;
  const auto [rest, error] = std::from_chars(words[4].data(), words[4].data() + words[4].size(), port);
  if (!host || error != std::errc() || *rest != '\0') refuse_header("the source is no address and port");
  return ProxyHeader{end + 2, Endpoint{*host, port}};
}

/// The header has the signature, a command, a family and a length. Then come both addresses, both ports and any
/// extensions.
std::optional<ProxyHeader> parse_binary_header(std::string_view input) {
  constexpr std::size_t fixed_bytes = 16;
  enum : unsigned char { local = 0x20, proxied = 0x21, tcp_over_ipv4 = 0x11, tcp_over_ipv6 = 0x21 };
  if (input.size() < fixed_bytes) return std::nullopt;
  const auto fields = bytes_of(input).subspan(binary_signature.size());
  const unsigned command = fields[0];
  const unsigned family = fields[1];
  const std::size_t size = fixed_bytes + boost::endian::load_big_u16(&fields[2]);
  if (command != local && command != proxied) refuse_header("the version or command is unknown");
  if (size > max_proxy_header_bytes) refuse_header("it is too long");
  if (input.size() < size) return std::nullopt;
  if (command == local || (family != tcp_over_ipv4 && family != tcp_over_ipv6)) return ProxyHeader{size, std::nullopt};

  const std::size_t address_bytes = family == tcp_over_ipv4 ? 4 : 16;
  const std::string_view body = input.substr(fixed_bytes, size - fixed_bytes);
  if (body.size() < 2 * address_bytes + 4) refuse_header("its addresses are cut short");
  return ProxyHeader{size, Endpoint{format_address(body.substr(0, address_bytes)),
                                    boost::endian::load_big_u16(&bytes_of(body)[2 * address_bytes])}};
}

/// Some proxies add the port, as in 192.0.2.1:80 or [2001:db8::1]:80.
std::string_view without_port(std::string_view entry) {
  if (entry.starts_with('[')) return entry.substr(1, entry.find(']') - 1);
  return entry.find(':') == entry.rfind(':') ? entry.substr(0, entry.find(':')) : entry;
}

}  // namespace

std::optional<ProxyHeader> parse_proxy_header(std::string_view input) {
  if (input.starts_with(text_signature)) return parse_text_header(input);
  if (input.starts_with(binary_signature)) return parse_binary_header(input);
  if (text_signature.starts_with(input) || binary_signature.starts_with(input)) return std::nullopt;
  refuse_header("there is none, though proxy.tcp names this address");
}

std::optional<std::string> forwarded_client(std::string_view list, const AddressRanges& proxies) {
  std::optional<std::string> client;
  for (std::vector<std::string> entries = split_at(',', list); !entries.empty(); entries.pop_back()) {
    std::optional<std::string> address = parse_address(without_port(boost::trim_copy(entries.back())));
    if (!address) break;
    client = std::move(address);
    if (!proxies.contain(*client)) break;
  }
  return client;
}

}  // namespace parlor::net
