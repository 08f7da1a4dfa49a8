#pragma once

#include "sim/server.h"

namespace parlor::sim {

/// The machines of a run: one, or a cluster's. Whatever ends a server, another starts in its place.
class Fleet {
 public:
  class Observer : public Backend::Observer {
   public:
    virtual void about_to_start() = 0;
    virtual void killed(const Server& server) = 0;
    virtual void stopped(const Server& server) = 0;
  };

  Fleet(Schedule& schedule, Disk& disk, Observer& observer, const host::Settings& settings, const match::Catalog& games,
        const services::handlers::Directory& handlers, int machines);

  void start();
  bool clustered() const { return machines_.size() > 1; }
  Broker& broker() { return broker_; }
  /// Connects to a random machine. Returns null if nothing listens there.
  Wire* connect() { return any().network.connect(); }

  /// Does nothing if the machine that it draws is down.
  void strike(const std::function<void(Server&)>& fault);
  void kill_one() { kill(any()); }
  /// Call it after each step. It ends the processes that would have exited.
  void review();

  bool all_serve();
  std::vector<Server*> servers();
  std::vector<const match::RoomState*> states();
  std::size_t sessions();

 private:
  struct Machine {
    explicit Machine(Schedule& schedule) : network(schedule) {}

    Network network;
    std::optional<Server> server;
    std::optional<Millis> gives_up_at;  // It is set once the node is expelled.
  };

  Machine& any() { return clustered() ? schedule_.pick(machines_) : machines_.front(); }
  void start(Machine& machine);
  void kill(Machine& machine);
  void restart(Machine& machine);

  Schedule& schedule_;
  Disk& disk_;
  Observer& observer_;
  const host::Settings& settings_;
  const match::Catalog& games_;
  const services::handlers::Directory& handlers_;
  Broker broker_{schedule_};
  std::deque<Machine> machines_;
};

}  // namespace parlor::sim
