#include "cli/setting_keys.h"

#include <fmt/format.h>

#include <algorithm>
#include <boost/algorithm/string/case_conv.hpp>

#include "base/text.h"
#include "net/http_client.h"

namespace parlor::cli {
namespace {

std::string tidy_range(const std::string& cidr) {
  const net::AddressRanges parsed({cidr});  // This throws if the range is not valid.
  return cidr;
}

/// Returns the origin in the form in which a browser sends it.
std::string tidy_origin(const std::string& given) {
  std::string origin = boost::to_lower_copy(given);
  if (origin.ends_with('/')) origin.pop_back();
  const std::size_t scheme_end = origin.find("://");
  if (scheme_end == std::string::npos || origin.find_first_of("/* ", scheme_end + 3) != std::string::npos ||
      origin.starts_with("ws:") || origin.starts_with("wss:") ||
      std::ranges::any_of(bytes_of(origin), [](unsigned char byte) { return byte > '~'; }))
    throw std::invalid_argument(quote(given) + " is not a page's origin, such as https://game.example");
  if (origin.ends_with(origin.starts_with("https:") ? ":443" : ":80")) origin.erase(origin.rfind(':'));
  return origin;
}

std::string tidy_outbound_origin(const std::string& given) {
  try {
    if (const net::UrlParts url = net::read_url(given); !url.has_more && given.find('*') == std::string::npos)
      return url.origin;
  } catch (const BadValue& error) {
    throw std::invalid_argument(quote(given) + ": " + error.what());
  }
  throw std::invalid_argument("expected an origin with no path, user or *, such as https://pay.example");
}

}  // namespace

std::vector<Key> keys_of(host::Settings& settings) {
  constexpr std::int64_t gibibyte = 1 << 30;
  const auto per_minute = [](std::int64_t& count) { return Number{&count, 1, 60'000}; };
  const auto cpu_rate = [](std::int64_t& ms) { return Number{&ms, 1, 256'000}; };
  const auto byte_rate = [](std::int64_t& bytes) { return Number{&bytes, 1024, gibibyte}; };
  net::WorkLimits& work = settings.limiter.work;
  std::vector<Key> keys{
      {"session.timeout_ms", Number{&settings.link.timeout_ms, 30, services::day_ms},
       "silence after which a link is dropped"},
      {"session.max_count", Number{&settings.max_sessions, 1, 100'000'000}, "sessions at once, held ones included"},
      {"room.seat_hold_ms", Number{&settings.rooms.seat_hold_ms, 0, 30 * services::day_ms},
       "how long a dropped player keeps a seat"},
      {"room.restart_wait_ms", Number{&settings.rooms.restart_wait_ms, 0, services::day_ms},
       "how long a match waits for its players after a restart"},
      {"room.ready_timeout_ms", Number{&settings.rooms.ready_timeout_ms, 1, services::day_ms},
       "how long a player may keep strangers waiting without saying ready"},
      {"room.journal", &settings.rooms.journal, "if false, rooms and results are not stored"},
      {"room.bot_delay_ms", Number{&settings.rooms.bots.delay_ms, 0, 60'000}, "how long a bot waits before it thinks"},
      {"room.cover_after_ms", Number{&settings.rooms.bots.cover_after_ms, 0, services::day_ms},
       "absence after which a bot plays for a dropped player"},
      {"queue.bots_after_ms", Number{&settings.bots_after_ms, 0, services::day_ms},
       "wait after which bots fill a table, if allowed"},
      {"queue.start_after_ms", Number{&settings.start_after_ms, 0, services::day_ms},
       "wait after which a game with a range of seats starts with fewer than all"},
      {"client.min_version", &settings.min_client_version, "the oldest version of your client that may connect"},
      {"cluster.lease_ms", Number{&settings.lease_ms, 1000, 600'000}, "silence after which a node's rooms move"},
      {"account.token_days", Number{&settings.token_days, 1, 3650}, "how long an account's saved token logs in"},
      {"store.retention_days", Number{&settings.retention_days, 1, 36500},
       "how long replays and guests' data are kept"},
      {"link.max_request_bytes", Number{&settings.max_request_bytes, 256, 128 << 10}, "largest frame from a client"},
      {"link.max_output_bytes", Number{&settings.link.max_output_bytes, 64 << 10, gibibyte},
       "unread output at which a link is closed"},
      {"link.input_bytes_per_second", byte_rate(settings.link.input_bytes_per_second),
       "rate above which a link is read more slowly"},
      {"link.requests_per_second", Number{&settings.link.requests_per_second, 1, 1'000'000},
       "rate above which a link's requests wait"},
      {"link.cpu_ms_per_second", cpu_rate(work.link.cpu_ms), "CPU time that a link's requests may take"},
      {"link.sent_bytes_per_second", byte_rate(work.link.sent_bytes), "what a link's requests may send to others"},
      {"link.stored_bytes_per_second", byte_rate(work.link.stored_bytes),
       "what a link's requests may add to the database"},
      {"link.hello_timeout_ms", Number{&settings.link.hello_timeout_ms, 30, services::day_ms},
       "time from connecting to the hello, or to the end of an HTTP request"},
      {"link.max_total_output_bytes", Number{&settings.link.max_total_output_bytes, 64 << 10, 1024 * gibibyte},
       "unread output of all links, past which each may have less"},
      {"address.max_connections", Number{&settings.limiter.max_connections, 1, 1'000'000},
       "links of one address at once"},
      {"address.connections_per_minute", per_minute(settings.limiter.connections_per_minute),
       "new links of one address"},
      {"address.guests_per_minute", per_minute(settings.quotas.guests), "new guests of one address"},
      {"address.logins_per_minute", per_minute(settings.quotas.logins), "logins and registrations of one address"},
      {"address.rooms_per_minute", per_minute(settings.quotas.rooms), "rooms made or sought by one address"},
      {"address.cpu_ms_per_second", cpu_rate(work.address.cpu_ms), "CPU time that one address's requests may take"},
      {"address.sent_bytes_per_second", byte_rate(work.address.sent_bytes),
       "what one address's requests may send to others"},
      {"address.stored_bytes_per_second", byte_rate(work.address.stored_bytes),
       "what one address's requests may add to the database"},
      {"address.tick_bytes_per_second", byte_rate(work.tick_bytes),
       "what the ticks of one address's matches may add to the database"},
      {"udp.enabled", &settings.udp_enabled, "if false, ticks and controls stay on TCP"},
      {"udp.address", &settings.udp_address, "the HOST:PORT for clients' datagrams, if a proxy takes their TCP"},
      {"tls.certificate", &settings.tls_certificate, "PEM file; with it the http and tcp ports speak TLS"},
      {"tls.key", &settings.tls_key, "PEM file of the certificate's private key"},
      {"proxy.http", List{&settings.limiter.http_proxies, tidy_range}, "ranges whose X-Forwarded-For is believed"},
      {"proxy.tcp", List{&settings.limiter.tcp_proxies, tidy_range}, "ranges whose links begin with a PROXY header"},
      {"http.origins", List{&settings.origins, tidy_origin}, "other sites whose pages may connect; empty is all"},
      {"http.outbound", List{&settings.backend.origins, tidy_outbound_origin},
       "origins that handlers may send requests to"},
      {"http.outbound_ca", &settings.outbound_ca_file, "PEM file that those requests trust, in place of the system's"},
      {"admin.bind", &settings.admin_bind, "where the admin port listens"},
      {"admin.secret", &settings.admin_secret, "what the console asks for, in place of the file admin-secret", true},
      {"log.format", Choice(&settings.log_format), "text, or json for an object on each line"},
      {"tables.encoding", &settings.tables_encoding,
       "of the files of --tables that have no byte-order mark, such as GBK"},
      {"jungle.fork", Choice(&settings.jungle.fork), "the clients' copy of the course: none, okzkx or xubaigame"},
      {"jungle.clamp_damage", &settings.jungle.clamp_damage, "if true, an attack above 20 does 20 and is not ignored"},
      {"jungle.quitting_loses", &settings.jungle.quitting_loses,
       "if true, a stock client that leaves a match loses it"},
      {"unet.room", &settings.unet.room, "the relay room of all unet clients"},
      {"unet.string_id", Number{&settings.unet.string_id, 0, max_unet_id}, "the message id of StringMsg"},
      {"unet.timeout_ms", Number{&settings.unet.timeout_ms, 30, services::day_ms},
       "gap between frames that drops a unet client"},
      {"unet.hello_ms", Number{&settings.unet.hello_ms, 0, services::day_ms},
       "period of a StringMsg from the server; 0 is never"},
  };
  for (auto& [id, handling] : settings.unet.ids)
    keys.push_back({fmt::format("{}{}", unet_id_prefix, id), Choice(&handling), ""});
  for (auto& [name, secret] : settings.backend.secrets)
    keys.push_back({std::string(secret_prefix) + name, &secret, "", true});
  for (auto& [name, port] : settings.ports) {
    const char* help = name == "udp" ? "0 is the number of ports.tcp" : "0 is any port";
    keys.push_back({"ports." + name, Number{&port, 0, 65535}, help});
  }
  return keys;
}

}  // namespace parlor::cli
