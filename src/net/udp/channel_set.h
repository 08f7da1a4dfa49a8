#pragma once

#include <boost/unordered/unordered_flat_map.hpp>

#include "net/address.h"
#include "net/per_loop.h"
#include "net/udp/cipher.h"
#include "net/udp/datagram_counts.h"
#include "net/udp/datagram_port.h"

namespace parlor::net {

class Channel;

/// Finds the channel of each datagram that comes to one loop. The first byte of a channel's id is its loop's index.
class ChannelSet {
 public:
  ChannelSet(Loop& loop, PerLoop<ChannelSet>& all_sets, Random entropy);
  ~ChannelSet();

  /// Call it before the loop starts. Clients are told to send to `public_address`, whose host or port is empty if that
  /// of their link will do.
  void start(DatagramPort& port, Endpoint public_address);
  bool is_started() const { return port_ != nullptr; }
  const Endpoint& public_address() const { return public_address_; }

  /// Takes any datagram, from anyone. It passes one for another loop on.
  void receive(const platform::Path& path, std::string_view datagram);

  Loop& loop() const { return loop_; }
  const DatagramCounts& counts() const { return counts_; }

 private:
  friend class Channel;

  ChannelId add(Channel& channel);
  void remove(ChannelId id);
  void forward(std::size_t home, const platform::Path& path, std::string_view datagram);
  void request_send(ChannelId id);
  void send(const platform::Path& path, std::string_view datagram);

  Loop& loop_;
  const PerLoop<ChannelSet>& peers_;
  Random entropy_;
  DatagramPort* port_ = nullptr;
  Endpoint public_address_;
  boost::unordered_flat_map<ChannelId, Channel*> channels_;
  std::vector<ChannelId> senders_;  // These have asked to send at the end of this iteration.
  DatagramCounts counts_;
  std::string payload_;                  // The channels build their payloads here.
  std::atomic<int> forwarded_here_ = 0;  // So many datagrams are on their way from other loops.
};

}  // namespace parlor::net
