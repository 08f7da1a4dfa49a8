#include "cluster/node_bus.h"

#include <bit>

#include "base/log.h"
#include "cluster/messenger.h"
#include "store/sealed.h"

namespace parlor::cluster {

NodeBus::NodeBus(Membership membership, Bus* bus)
    : node_(membership.node),
      cluster_name_(membership.map.name),
      bus_(bus),
      map_(std::make_shared<const Map>(std::move(membership.map))) {}

std::shared_ptr<const Map> NodeBus::map() const {
  const std::scoped_lock lock(mutex_);
  return map_;
}

void NodeBus::set_map(Map map) {
  {
    const std::scoped_lock lock(mutex_);
    map_ = std::make_shared<const Map>(std::move(map));
  }
  for (std::size_t loop = 0; loop < messengers.size(); ++loop)
    messengers.at(loop).loop().post([&messenger = messengers.at(loop)] { messenger.take_newest_map(); });
}

std::string NodeBus::subject_of(NodeId node) const { return fmt::format("parlor.{}.{}", cluster_name_, node); }

void NodeBus::listen(std::function<void(const Packet&)> hear) {
  hear_ = std::move(hear);
  bus_->listen(subject_of(node_), [this](std::string_view bytes) { receive(bytes); });
}

void NodeBus::send(const Packet& packet) {
  std::string bytes = store::seal(encode(packet));
  if (packet.to.node != node_) bytes_sent += bytes.size();
  bus_->publish(subject_of(packet.to.node), std::move(bytes));
}

void NodeBus::receive(std::string_view bytes) {
  Packet packet;
  try {
    packet = decode<Packet>(store::unseal(bytes));
  } catch (const BadValue&) {
    return count_malformed("it is no packet of Parlor's");
  }
  if (packet.to.node != node_ || packet.to.loop >= messengers.size()) return count_malformed("it is for nobody here");
  if (packet.kind != Packet::Kind::segment) return hear_(packet);
  Messenger& messenger = messengers.at(packet.to.loop);
  constexpr std::size_t max_unread_bytes = 64 << 20;  // Above this, a packet is dropped and sent again later.
  if (messenger.unread_bytes > max_unread_bytes) return;
  messenger.unread_bytes += bytes.size();
  messenger.loop().post([&messenger, size = bytes.size(), packet = std::move(packet)]() mutable {
    messenger.unread_bytes -= size;
    messenger.receive(std::move(packet));
  });
}

void NodeBus::count_malformed(std::string_view cause) {
  const std::uint64_t count = ++malformed;
  if (std::has_single_bit(count)) log::warning("a cluster message is dropped ({} so far): {}", count, cause);
}

}  // namespace parlor::cluster
