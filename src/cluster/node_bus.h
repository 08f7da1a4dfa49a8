#pragma once

#include <atomic>
#include <mutex>

#include "cluster/bus.h"
#include "cluster/map.h"
#include "cluster/stream.h"
#include "net/per_loop.h"

namespace parlor::cluster {

class Messenger;

/// Only packets cross the bus.
struct Packet {
  static constexpr bool packed = true;
  enum class Kind { segment, echo, news, expelled };

  Kind kind = Kind::segment;
  LoopAddress from;
  LoopAddress to;
  Revision revision = 0;  // This is the revision of its sender's map.
  Segment segment{};
};
PARLOR_ENUM(Packet::Kind, segment, echo, news, expelled)
PARLOR_FIELDS(Packet, kind, from, to, revision, segment)

/// A node's admission to a cluster.
struct Membership {
  NodeId node = 0;
  Map map;
};

/// Holds what the loops of one node share, which is the newest map and the bus. Any thread may call it.
class NodeBus {
 public:
  /// A lone server has no bus.
  NodeBus(Membership membership, Bus* bus);

  NodeId node() const { return node_; }
  std::shared_ptr<const Map> map() const;
  void set_map(Map map);

  /// Segments go to their loops, and the other packets to `hear`, on any thread.
  void listen(std::function<void(const Packet&)> hear);
  void send(const Packet& packet);
  /// Call this when a packet has shown that there is a newer map.
  void request_new_map() const { hear_({Packet::Kind::news, {node_}, {node_}, INT64_MAX}); }
  /// Call this when the node cannot stay in the cluster.
  void expel_self() const { hear_({Packet::Kind::expelled, {node_}, {node_}}); }
  void count_malformed(std::string_view cause);

  net::PerLoop<Messenger> messengers;
  std::atomic<std::int64_t> rooms = 0;
  std::atomic<std::uint64_t> bytes_sent = 0;
  std::atomic<std::uint64_t> malformed = 0;

 private:
  std::string subject_of(NodeId node) const;
  void receive(std::string_view bytes);

  NodeId node_;
  std::string cluster_name_;
  Bus* bus_;
  std::function<void(const Packet&)> hear_;
  mutable std::mutex mutex_;
  std::shared_ptr<const Map> map_;
};

}  // namespace parlor::cluster
