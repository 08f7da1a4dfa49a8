#include "net/udp/channel_set.h"

#include "net/udp/channel.h"

namespace parlor::net {
namespace {

constexpr ChannelId loop_index_mask = 0xff;

}  // namespace

ChannelSet::ChannelSet(Loop& loop, PerLoop<ChannelSet>& all_sets, Random entropy)
    : loop_(loop), peers_(all_sets), entropy_(entropy) {
  all_sets.add(loop, *this);
}

/// A task that never ran can keep a link, and so its channel, for longer than the set.
ChannelSet::~ChannelSet() {
  for (const auto& [id, channel] : channels_) channel->set_ = nullptr;
}

void ChannelSet::start(DatagramPort& port, Endpoint public_address) {
  port_ = &port;
  public_address_ = std::move(public_address);
}

ChannelId ChannelSet::add(Channel& channel) {
  ++counts_.channels;
  while (true) {
    const ChannelId id = (entropy_.next() & ~loop_index_mask) | loop_.index();
    if (channels_.emplace(id, &channel).second) return id;
  }
}

void ChannelSet::remove(ChannelId id) {
  --counts_.channels;
  channels_.erase(id);
}

void ChannelSet::receive(const platform::Path& path, std::string_view datagram) {
  if (datagram.size() < Cipher::overhead_bytes || datagram.size() > platform::max_datagram_bytes) {
    ++counts_.wrong_size;
    return;
  }
  const ChannelId id = Cipher::id_of(datagram);
  const std::size_t home = id & loop_index_mask;
  if (home != loop_.index() && home < peers_.size()) return forward(home, path, datagram);
  const auto found = channels_.find(id);
  if (found == channels_.end()) {
    ++counts_.unknown_channel;
    return;
  }
  found->second->receive(path, datagram);
}

void ChannelSet::forward(std::size_t home, const platform::Path& path, std::string_view datagram) {
  constexpr int max_forwarded = 4096;
  std::atomic<int>& forwarded = peers_.at(home).forwarded_here_;
  if (forwarded >= max_forwarded) {
    ++counts_.throttled;
    return;
  }
  ++forwarded;
  peers_.visit(loop_, home, [path, copy = std::string(datagram)](ChannelSet& set) {
    --set.forwarded_here_;
    set.receive(path, copy);
  });
}

void ChannelSet::request_send(ChannelId id) {
  senders_.push_back(id);
  if (senders_.size() > 1) return;
  loop_.at_iteration_end([this] {
    for (const ChannelId sender : std::exchange(senders_, {})) {
      if (const auto found = channels_.find(sender); found != channels_.end()) found->second->run_requested_send();
    }
  });
}

void ChannelSet::send(const platform::Path& path, std::string_view datagram) {
  ++counts_.sent;
  counts_.sent_bytes += std::ssize(datagram);
  port_->send(path, datagram);
}

}  // namespace parlor::net
