#include "store/mysql/url.h"

#include <fmt/core.h>

#include <boost/url/parse.hpp>
#include <boost/url/rfc/pchars.hpp>

#include "store/sql.h"

namespace parlor::store {

MysqlUrl MysqlUrl::parse(const std::string& url) {
  namespace urls = boost::urls;
  // People type Chinese database names as they are, so escape what a URL may not hold before parsing.
  constexpr auto allowed = urls::pchars + urls::grammar::lut_chars("/%[]");
  std::string escaped;
  for (const char byte : url)
    escaped += allowed(byte) ? std::string(1, byte) : fmt::format("%{:02X}", std::uint8_t(byte));
  const auto parsed = urls::parse_uri(escaped);
  const bool known_scheme = parsed && (parsed->scheme() == "mysql" || parsed->scheme() == "mariadb");
  if (!known_scheme || parsed->host().empty() || parsed->segments().size() != 1 || parsed->segments().front().empty() ||
      (parsed->has_port() && std::to_string(parsed->port_number()) != parsed->port())) {
    throw SqlError("expected mysql://user:password@host:port/name, with @ as %40, / as %2F and % as %25 in a password");
  }
  return {parsed->user(), parsed->password(), parsed->host_address(),
          parsed->has_port() ? parsed->port_number() : MysqlUrl().port, parsed->segments().front()};
}

}  // namespace parlor::store
