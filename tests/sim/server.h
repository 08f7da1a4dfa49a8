#pragma once

#include "host/server_core.h"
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
    Broker* broker = nullptr;  // Only a node of a cluster has one.
  };

  /// Recovers what the disk holds, on one to three loops. Throws SqlError.
  Server(const Machine& machine, const host::Settings& settings, const match::Catalog& games,
         const services::handlers::Directory& handlers = {});
  ~Server();
  Server(const Server&) = delete;
  Server& operator=(const Server&) = delete;

  using MakeProtocol = std::function<std::unique_ptr<net::Protocol>(net::Link&, host::ServerCore::LoopServices&)>;
  static std::unique_ptr<net::Protocol> make_tcp_protocol(net::Link& link, host::ServerCore::LoopServices& local) {
    return local.frontend.make_tcp_protocol(link);
  }
  /// Sets the protocol of the links that connect from now on. At first it is make_tcp_protocol.
  void listen(const MakeProtocol& make_protocol);

  /// Acts like SIGTERM. The process would exit once stopped() is true.
  void stop();
  bool stopped() const { return stopped_; }
  void pause_a_loop(Millis duration) { schedule_.pick(loops_).pause(duration); }
  /// Acts like SIGSTOP, with SIGCONT after that long.
  void freeze(Millis duration);
  void cut_from_bus(Millis duration) { bus_.value().cut(duration); }
  void cut_from_database(Millis duration) { backend_.cut(duration); }

  host::ServerCore::LoopServices& on(const net::Loop& loop) { return core_.on(loop); }
  host::ServerCore& services() { return core_; }
  const Backend& backend() const { return backend_; }
  std::vector<const match::RoomState*> states();
  std::size_t sessions();
  net::DatagramCounts datagram_counts();

 private:
  bool submit(net::ClientKey client, Task task) override;
  std::vector<net::Loop*> make_loops();
  void listen_for_datagrams();

  Schedule& schedule_;
  Agenda agenda_;
  Network& network_;
  std::deque<Loop> loops_;
  std::vector<net::Loop*> loop_list_ = make_loops();
  std::optional<Broker::Connection> bus_;
  std::optional<cluster::Admission> admission_;
  Backend backend_;
  host::ServerCore core_;
  bool stopping_ = false;
  bool stopped_ = false;
};

}  // namespace parlor::sim
