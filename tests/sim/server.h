#pragma once

#include "app/services.h"
#include "sim/bus.h"
#include "sim/disk.h"
#include "sim/loop.h"
#include "sim/network.h"

namespace parlor::sim {

/// One run of the server's process: the real services, on simulated threads. To destroy it is to kill it.
class Server final : private net::Workers {
 public:
  struct Machine {
    Schedule& schedule;
    Network& network;
    Disk& disk;
    Backend::Observer& observer;
    Broker* broker = nullptr;  // for a node of a cluster
  };

  /// Recovers what the disk holds, on one to three loops. Throws SqlError.
  Server(const Machine& machine, const app::Settings& settings, const room::Catalog& games,
         const author::Directory& handlers = {});
  ~Server();
  Server(const Server&) = delete;
  Server& operator=(const Server&) = delete;

  using Speak = std::function<std::unique_ptr<net::Protocol>(net::Link&, app::Services::Shard&)>;
  static std::unique_ptr<net::Protocol> speak_tcp(net::Link& link, app::Services::Shard& shard) {
    return shard.door.speak_tcp(link);
  }
  /// For the links that connect from now on. At first it is speak_tcp.
  void listen(const Speak& speak);

  /// As on SIGTERM. The process would exit once stopped() is true.
  void stop();
  bool stopped() const { return stopped_; }
  void pause_a_loop(Millis duration) { schedule_.pick(loops_).pause(duration); }
  /// As on SIGSTOP, with SIGCONT after that long.
  void freeze(Millis duration);
  void cut_from_bus(Millis duration) { bus_.value().cut(duration); }
  void cut_from_database(Millis duration) { backend_.cut(duration); }

  app::Services::Shard& on(const net::Loop& loop) { return services_.on(loop); }
  app::Services& services() { return services_; }
  const Backend& backend() const { return backend_; }
  std::vector<const room::Table*> tables();
  std::size_t sessions();

 private:
  bool submit(net::ClientKey client, Task task) override;
  std::vector<net::Loop*> make_loops();

  Schedule& schedule_;
  Agenda agenda_;
  Network& network_;
  std::deque<Loop> loops_;
  std::vector<net::Loop*> loop_list_ = make_loops();
  std::optional<Broker::Connection> bus_;
  std::optional<cluster::Admission> admission_;
  Backend backend_;
  app::Services services_;
  bool stopping_ = false;
  bool stopped_ = false;
};

}  // namespace parlor::sim
