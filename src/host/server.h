#pragma once

#include "frontends/admin/loop_parts.h"
#include "host/dialects.h"
#include "host/reloader.h"
#include "host/server_core.h"
#include "net/http.h"
#include "net/network.h"
#include "store/database.h"

namespace parlor::host {

using Ports = std::map<std::string, std::uint16_t, std::less<>>;

/// The services on real ports. It serves from its construction, which throws with the cause, to its
/// destruction, which saves everything.
class Server {
 public:
  /// It adds the Lua games of the settings to the content.
  Server(const Settings& settings, const Content& content);
  ~Server();

  const Ports& ports() const { return ports_; }
  /// Returns whether this node is out of its cluster for good.
  bool expelled() const { return core_.expelled() || (bus_ && bus_->closed()); }
  bool draining() const { return core_.limiter().draining; }
  void drain() { core_.drain(); }

 private:
  using MakeProtocol = std::function<std::unique_ptr<net::Protocol>(net::Link&, ServerCore::LoopServices&)>;

  void offer(const Content& changed, const std::string& name);
  std::vector<admin::LoopParts> loop_parts();
  void listen(std::string_view name, const std::vector<std::string>& addresses, net::ListenOptions options,
              const MakeProtocol& make_protocol);
  void listen_for_datagrams(const std::vector<std::string>& addresses);
  void listen_for_dialects(const std::vector<std::string>& addresses);

  Settings settings_;
  Content content_;
  net::WorkerThreads handshake_workers_;
  std::unique_ptr<net::Tls> tls_;
  net::Network network_;
  std::unique_ptr<cluster::Bus> bus_;
  std::unique_ptr<store::Sql> joining_;
  std::optional<cluster::Admission> admission_;
  std::unique_ptr<store::Database> database_;
  net::WorkerThreads hashers_;
  net::WorkerThreads bot_workers_;
  std::unique_ptr<net::HttpClient> http_;
  ServerCore core_;
  // The bus must stop before the core is destroyed.
  std::unique_ptr<cluster::Bus, void (*)(cluster::Bus*)> listening_{bus_.get(), [](cluster::Bus* bus) { bus->stop(); }};
  net::Site web_site_;
  net::Site admin_site_;
  std::vector<Dialect::MakeProtocol> dialects_;
  Ports ports_;
  std::optional<Reloader> reloader_;
};

}  // namespace parlor::host
