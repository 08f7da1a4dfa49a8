#include "sim/server.h"

#include "host/joining.h"

namespace parlor::sim {

Server::Server(const Machine& machine, const host::Settings& settings, const match::Catalog& games,
               const services::handlers::Directory& handlers)
    : schedule_(machine.schedule),
      agenda_(schedule_),
      network_(machine.network),
      bus_(machine.broker ? std::optional<Broker::Connection>(std::in_place, *machine.broker) : std::nullopt),
      admission_(bus_ ? std::optional(cluster::enrol(machine.disk, host::node_info_for("sim", loops_.size(), games)))
                      : std::nullopt),
      backend_(schedule_, machine.disk, machine.observer,
               admission_ ? std::optional(admission_->membership.node) : std::nullopt),
      core_({loop_list_, backend_, *this, *this, schedule_.random().fork(), bus_ ? &*bus_ : nullptr, admission_},
            settings, games, handlers) {
  core_.recover(machine.disk);
  schedule_.note("node {}: started on {} loops", core_.node_bus().node(), loops_.size());
  listen(make_tcp_protocol);
  listen_for_datagrams();
}

/// Linux gives a datagram to the loop that its first byte names. Other systems do not.
void Server::listen_for_datagrams() {
  for (const Loop& loop : loops_) core_.on(loop).channels.start(network_.datagrams(), {});
  network_.datagrams().listen([this](const platform::Path& path, std::string datagram) {
    const std::size_t named = datagram.empty() ? 0 : static_cast<unsigned char>(datagram.front());
    Loop& loop = named < loops_.size() && schedule_.percent(80) ? loops_[named] : schedule_.pick(loops_);
    if (loop.index() != named) schedule_.count("datagrams that came to another loop");
    loop.soon(
        [path, datagram = std::move(datagram), &local = core_.on(loop)] { local.channels.receive(path, datagram); });
  });
}

void Server::listen(const MakeProtocol& make_protocol) {
  network_.listen([this, make_protocol](const std::shared_ptr<net::Link>& link) {
    Loop& loop = schedule_.pick(loops_);
    loop.post([link, make_protocol, &local = core_.on(loop)] {
      link->start(local.links, [&](net::Link& started) { return make_protocol(started, local); });
    });
  });
}

Server::~Server() {
  for (Loop& loop : loops_) loop.discard_tasks();
  network_.hang_up();
}

std::vector<net::Loop*> Server::make_loops() {
  std::vector<net::Loop*> loops(schedule_.between(1, 3));
  for (net::Loop*& loop : loops) loop = &loops_.emplace_back(loops_.size(), schedule_);
  return loops;
}

bool Server::submit(net::ClientKey /*client*/, Task task) {
  agenda_.after(schedule_.delay(300), std::move(task));
  return true;
}

void Server::freeze(Millis duration) {
  for (Loop& loop : loops_) loop.pause(duration);
  backend_.freeze(duration);
}

void Server::stop() {
  if (std::exchange(stopping_, true)) return;
  core_.stop([this] { stopped_ = true; });
}

std::vector<const match::RoomState*> Server::states() {
  std::vector<const match::RoomState*> states;
  for (const Loop& loop : loops_) {
    for (const room::Room* room : core_.on(loop).rooms.all()) states.push_back(&room->state());
  }
  return states;
}

net::DatagramCounts Server::datagram_counts() {
  net::DatagramCounts counts;
  for (const Loop& loop : loops_) counts += core_.on(loop).channels.counts();
  return counts;
}

std::size_t Server::sessions() {
  std::size_t sessions = 0;
  for (const Loop& loop : loops_) sessions += core_.on(loop).sessions.all().size();
  return sessions;
}

}  // namespace parlor::sim
