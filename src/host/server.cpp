#include "host/server.h"

#include <algorithm>
#include <future>

#include "base/failure.h"
#include "base/log.h"
#include "base/text.h"
#include "frontends/admin/site.h"
#include "host/admin_secret.h"
#include "host/joining.h"
#include "host/port_error.h"
#include "host/service_list.h"
#include "host/web_client.h"
#include "net/tls/tls.h"
#include "platform/signals.h"

namespace parlor::host {
namespace {

constexpr unsigned max_hashers = 4;
constexpr std::size_t max_waiting_passwords = 256;
constexpr std::size_t max_waiting_bots = 16'384;

unsigned half_the_cores() { return std::max(std::thread::hardware_concurrency() / 2, 1U); }

std::vector<std::string> addresses_for(const std::string& bind) {
  if (bind == "localhost") return {"127.0.0.1", "::1"};
  if (bind == "::") return {"0.0.0.0", "::"};
  return {bind};
}

std::unique_ptr<net::Tls> load_tls(const Settings& settings, net::Workers& workers) {
  if (settings.tls_key.empty()) return nullptr;
  return std::make_unique<net::Tls>(settings.tls_certificate, settings.tls_key, workers);
}

std::unique_ptr<cluster::Bus> connect_bus(const Settings& settings) {
  return settings.cluster_url.empty() ? nullptr : cluster::connect_nats(settings.cluster_url);
}

}  // namespace

Server::Server(const Settings& settings, const Content& content)
    : settings_(settings),
      content_(content.with_games(settings.games_folder)),
      handshake_workers_(settings.tls_key.empty() ? 0 : half_the_cores(), net::TlsLimits().max_waiting_steps),
      tls_(load_tls(settings, handshake_workers_)),
      network_(settings.threads),
      bus_(connect_bus(settings)),
      joining_(bus_ ? store::connect(settings.database, store::Access::write) : nullptr),
      admission_(joining_
                     ? std::optional(join_cluster(*joining_, settings.database, settings.threads, content_.games()))
                     : std::nullopt),
      database_(store::Database::open(settings.database, schema(),
                                      admission_ ? std::optional(admission_->membership.node) : std::nullopt)),
      hashers_(std::min(half_the_cores(), max_hashers), max_waiting_passwords),
      bot_workers_(half_the_cores(), max_waiting_bots),
      http_(settings.backend.origins.empty() ? nullptr : net::make_curl_client(settings.outbound_ca_file)),
      core_({network_.loops(), *database_, hashers_, bot_workers_, Random::from_system(), bus_.get(), admission_,
             http_.get()},
            settings, content_.games(), content_.handlers()),
      web_site_{
          [](const net::Request& request, const net::Responder& respond) { respond(web_client_page(request.path)); },
          "/ws", [this](net::Link& link) { return core_.on(link.loop()).frontend.make_websocket_protocol(link); },
          settings.origins},
      admin_site_(admin::site(loop_parts(), provide_admin_secret(settings), console_page)) {
  const std::vector<std::string> addresses = addresses_for(settings.lan ? "::" : settings.bind);
  const net::ListenOptions native{.tls = tls_.get(), .proxies = &core_.limiter().tcp_proxies};
  net::ListenOptions web = native;
  web.forwarders = &core_.limiter().http_proxies;
  listen("http", addresses, web, [this](net::Link& link, auto&) { return net::make_http_protocol(link, web_site_); });
  listen("tcp", addresses, native, [](net::Link& link, auto& local) { return local.frontend.make_tcp_protocol(link); });
  listen("admin", addresses_for(settings.admin_bind), {},
         [this](net::Link& link, auto&) { return net::make_http_protocol(link, admin_site_); });
  if (settings.udp_enabled) listen_for_datagrams(addresses);
  listen_for_dialects(addresses);
  core_.recover(joining_ ? *joining_ : database_->sql());
  joining_.reset();
  if (!settings.games_folder.empty()) {
    reloader_.emplace(content_, settings.games_folder, settings.rooms.follow_edits,
                      [this](const Content& changed, const std::string& name) { offer(changed, name); });
  }
  database_->start();
  network_.start();
}

Server::~Server() {
  // A node that is out of its cluster can store nothing, and only says goodbye.
  const std::chrono::seconds patience{expelled() ? 1 : 20};
  if (reloader_) reloader_->stop();
  std::promise<void> saved;
  core_.stop([&saved] { saved.set_value(); });
  if (saved.get_future().wait_for(patience) != std::future_status::ready)
    log::warning("stopping without the database; all that was acknowledged is stored");
  network_.stop();
  http_.reset();
  handshake_workers_.stop();
  hashers_.stop();
  bot_workers_.stop();
  database_->stop();
}

void Server::offer(const Content& changed, const std::string& name) {
  core_.offer(changed.handlers());
  if (changed.games().contains(name)) return core_.offer(changed.games().at(name));
  log::info({.event = "reloaded", .game = name}, "reloaded the routes of {}", quote(name));
}

std::vector<admin::LoopParts> Server::loop_parts() {
  const auto frontends = [this] {
    std::vector<std::string> names{"websocket", "tcp"};
    for (const Dialect& dialect : known_dialects) {
      if (ports_.contains(dialect.name)) names.emplace_back(dialect.name);
    }
    return names;
  };
  const auto reload = [this](const admin::WithReloaded& done) {
    if (!reloader_) return done({{}, {"the server was started without --games"}});
    reloader_->ask(done);
  };
  const auto host = std::make_shared<const admin::Host>(
      admin::Host{frontends, [this] { return core_.ready() && database_->takes_writes(); }, [this] { drain(); },
                  platform::request_stop, reload, tls_ ? &tls_->counts() : nullptr});
  const auto& handlers = core_.registry().shared<services::handlers::Handlers>();
  std::vector<admin::LoopParts> loop_parts;
  for (const net::Loop* loop : network_.loops())
    loop_parts.push_back({host, core_.on(*loop).links, core_.on(*loop).channels, core_.on(*loop).context, handlers,
                          core_.registry().settings});
  return loop_parts;
}

void Server::listen(std::string_view name, const std::vector<std::string>& addresses, net::ListenOptions options,
                    const MakeProtocol& make_protocol) {
  const auto port = static_cast<std::uint16_t>(settings_.any_ports ? 0 : settings_.ports.find(name)->second);
  options.accept = [this, make_protocol](net::Loop& loop, net::Link& link) {
    ServerCore::LoopServices& local = core_.on(loop);
    link.start(local.links, [&](net::Link&) { return make_protocol(link, local); });
  };
  try {
    ports_.emplace(name, network_.listen(addresses, port, options));
  } catch (const std::system_error& error) {
    throw port_error(fmt::format("port {} of {}", port, addresses.front()), name, port, error.code());
  }
}

/// By default UDP has the number of the TCP port, so that an operator has one number to open. The server can do without
/// it.
void Server::listen_for_datagrams(const std::vector<std::string>& addresses) {
  std::vector<net::ChannelSet*> channels;
  for (const net::Loop* loop : network_.loops()) channels.push_back(&core_.on(*loop).channels);
  const net::Endpoint public_address = net::parse_endpoint(settings_.udp_address).value_or(net::Endpoint());
  const std::uint16_t tcp_port = ports_.at("tcp");
  const auto open = [&](std::uint16_t port) {
    return failure_of([&] {
      if (port != 0 && port == settings_.ports.at("discovery")) throw SetupError("it is the port for discovery");
      ports_.emplace("udp", network_.listen_for_datagrams(addresses, port, channels, public_address, tcp_port));
    });
  };
  const auto chosen = static_cast<std::uint16_t>(settings_.any_ports ? 0 : settings_.ports.at("udp"));
  const std::uint16_t wanted = chosen != 0 ? chosen : tcp_port;
  std::optional<std::string> cause = open(wanted);
  // The system picks a TCP port with no regard to UDP.
  const bool may_be_any = chosen == 0 && (settings_.any_ports || settings_.ports.at("tcp") == 0);
  if (cause && may_be_any) cause = open(0);
  if (cause) log::warning("all clients stay on TCP, since UDP port {} cannot be opened: {}", wanted, *cause);
}

void Server::listen_for_dialects(const std::vector<std::string>& addresses) {
  const auto asked_for = [&](std::string_view name) { return std::ranges::count(settings_.dialects, name) > 0; };
  for (const Dialect& dialect : known_dialects) {
    if (!asked_for(dialect.name) && !asked_for("all")) continue;
    try {
      listen(dialect.name, addresses, {.proxies = &core_.limiter().tcp_proxies},
             [make_protocol = dialects_.emplace_back(dialect.open(settings_, core_))](net::Link& link, auto& local) {
               return make_protocol(link, local.context);
             });
    } catch (const SetupError& error) {
      if (asked_for(dialect.name)) throw;
      log::warning("the {} dialect is off: {}", dialect.name, error.what());
    }
  }
}

}  // namespace parlor::host
