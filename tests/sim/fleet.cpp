#include "sim/fleet.h"

#include <algorithm>

namespace parlor::sim {

Fleet::Fleet(Schedule& schedule, Disk& disk, Observer& observer, const host::Settings& settings,
             const match::Catalog& games, const services::handlers::Directory& handlers, int machines)
    : schedule_(schedule), disk_(disk), observer_(observer), settings_(settings), games_(games), handlers_(handlers) {
  while (machines-- > 0) machines_.emplace_back(schedule);
}

void Fleet::start() {
  for (Machine& machine : machines_) start(machine);
}

void Fleet::start(Machine& machine) {
  observer_.about_to_start();
  try {
    machine.server.emplace(
        Server::Machine{schedule_, machine.network, disk_, observer_, clustered() ? &broker_ : nullptr}, settings_,
        games_, handlers_);
  } catch (const store::SqlError&) {
    schedule_.count("failed starts");
    restart(machine);
  }
}

void Fleet::strike(const std::function<void(Server&)>& fault) {
  std::optional<Server>& server = any().server;
  if (!server) return;
  schedule_.note("node {}: is struck", server->services().node_bus().node());
  fault(*server);
}

void Fleet::kill(Machine& machine) {
  if (!machine.server) return;
  schedule_.note("node {}: killed", machine.server->services().node_bus().node());
  disk_.disconnect();
  observer_.killed(*machine.server);
  restart(machine);
}

void Fleet::review() {
  constexpr Millis patience_ms = 1000;
  for (Machine& machine : machines_) {
    if (!machine.server) continue;
    if (machine.server->services().expelled() && !machine.gives_up_at) {
      schedule_.count("nodes that learnt of their expulsion");
      machine.gives_up_at = schedule_.now() + patience_ms;
      machine.server->stop();
    }
    if (machine.gives_up_at) {
      if (machine.server->stopped() || schedule_.now() >= machine.gives_up_at) kill(machine);
    } else if (machine.server->stopped()) {
      schedule_.note("node {}: stopped", machine.server->services().node_bus().node());
      observer_.stopped(*machine.server);
      restart(machine);
    }
  }
}

void Fleet::restart(Machine& machine) {
  machine.server.reset();
  machine.gives_up_at.reset();
  schedule_.after(1 + schedule_.delay(2000), [this, &machine] { start(machine); });
}

bool Fleet::all_serve() {
  const auto serves = [](Machine& machine) { return machine.server && machine.server->services().ready(); };
  return std::ranges::all_of(machines_, serves);
}

std::vector<Server*> Fleet::servers() {
  std::vector<Server*> servers;
  for (Machine& machine : machines_) {
    if (machine.server) servers.push_back(&*machine.server);
  }
  return servers;
}

std::vector<const match::RoomState*> Fleet::states() {
  std::vector<const match::RoomState*> states;
  for (Server* server : servers()) std::ranges::copy(server->states(), std::back_inserter(states));
  return states;
}

std::size_t Fleet::sessions() {
  std::size_t sessions = 0;
  for (Server* server : servers()) sessions += server->sessions();
  return sessions;
}

}  // namespace parlor::sim
