#include "host/settings.h"

#include <fmt/format.h>

#include <algorithm>
#include <thread>

#include "base/text.h"
#include "cluster/bus.h"
#include "host/dialects.h"
#include "net/address.h"
#include "protocol/client_version.h"

namespace parlor::host {

Settings::Settings()
    : threads(std::max(1U, std::thread::hardware_concurrency())),
      ports{{"http", 7420}, {"tcp", 7421}, {"udp", 0}, {"admin", 7422}, {"discovery", 7423}} {
  for (const Dialect& dialect : known_dialects) ports.emplace(dialect.name, dialect.default_port);
}

void Settings::check() const {
  for (const auto& [name, address] : {std::pair("--bind", bind), std::pair("admin.bind", admin_bind)}) {
    if (address != "localhost" && !net::parse_address(address))
      throw SetupError(fmt::format("{} must be an IP address, not {}", name, quote(address)));
  }
  if (!udp_address.empty() && !net::parse_endpoint(udp_address))
    throw SetupError("udp.address must be a host and a port, such as game.example:7421, not " + quote(udp_address));
  if (tls_certificate.empty() != tls_key.empty())
    throw SetupError("tls.certificate and tls.key go together; set both or neither");
  // iconv would take an empty name for the locale's encoding, and a suffix as permission to drop characters.
  if (tables_encoding.empty() || tables_encoding.find('/') != std::string::npos)
    throw SetupError("tables.encoding must name an encoding, such as GBK");
  if (!min_client_version.empty() && !read_client_version(min_client_version))
    throw SetupError("client.min_version must be a version, such as 1.4.0, not " + quote(min_client_version));
  if (!outbound_ca_file.empty() && !std::filesystem::is_regular_file(outbound_ca_file))
    throw SetupError("http.outbound_ca: there is no file " + quote(outbound_ca_file));
  if (cluster_url.empty()) return;
  cluster::expect_built();
  if (database.url.empty()) throw SetupError("--cluster needs --database, which all its nodes share");
  if (!rooms.journal) throw SetupError("--cluster needs room.journal, since rooms move through the database");
}

}  // namespace parlor::host
