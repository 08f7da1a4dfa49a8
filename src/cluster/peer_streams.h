#pragma once

#include <map>

#include "cluster/node_bus.h"

namespace parlor::cluster {

/// Holds one loop's streams to the loops of other nodes. What it has for each of them is sent together, at most once in
/// 2 ms.
class PeerStreams {
 public:
  using Deliver = std::function<void(LoopAddress from, std::string_view message)>;

  PeerStreams(net::Loop& loop, NodeBus& node_bus, Deliver deliver);

  /// The message is dropped if that node is not in the map.
  void send(LoopAddress to, std::string_view message);
  /// Returns whether so much is waiting that messages which may be lost should not be sent.
  bool congested(LoopAddress to) const;
  /// Calls `then` in a later iteration, once everything that was sent so far has arrived or its receiver has gone.
  void when_delivered(net::Loop::Task then);

  void receive(Packet packet);
  void follow(std::shared_ptr<const Map> map);
  /// Call this once the loop has finished handling a new revision of the map.
  void receive_early_packets();

 private:
  struct Watch {
    std::map<LoopAddress, std::uint64_t> written;
    net::Loop::Task then;
  };

  void schedule(Millis due);
  void flush();
  void review_watches();

  net::Loop& loop_;
  NodeBus& node_bus_;
  Deliver deliver_;
  std::shared_ptr<const Map> map_ = node_bus_.map();
  std::map<LoopAddress, Stream> streams_;
  std::vector<Packet> early_;  // These came from nodes that have a newer map.
  std::vector<Watch> watches_;
  std::optional<Millis> flush_at_;
  Millis next_batch_at_ = 0;
  net::Timer flush_timer_{[this] { flush(); }};
  net::Timer watch_timer_{[this] { review_watches(); }};
};

}  // namespace parlor::cluster
