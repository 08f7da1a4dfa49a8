#include "cluster/peer_streams.h"

#include <algorithm>

#include "base/log.h"

namespace parlor::cluster {
namespace {

constexpr Millis batch_interval_ms = 2;  // A packet costs as much as ten deliveries to clients.
constexpr Millis watch_interval_ms = 2;
constexpr std::uint64_t congested_bytes = 8 << 20;
constexpr std::uint64_t max_backlog_bytes = 128 << 20;
constexpr std::size_t max_early_packets = 256;

}  // namespace

PeerStreams::PeerStreams(net::Loop& loop, NodeBus& node_bus, Deliver deliver)
    : loop_(loop), node_bus_(node_bus), deliver_(std::move(deliver)) {}

void PeerStreams::send(LoopAddress to, std::string_view message) {
  if (!map_->find(to.node)) return;
  Stream& stream = streams_[to];
  if (stream.backlog() > max_backlog_bytes) return;
  stream.write(message);
  schedule(0);
  if (stream.backlog() <= max_backlog_bytes) return;
  log::error("128 MiB of messages are waiting for node {}", to.node);
  node_bus_.expel_self();
}

bool PeerStreams::congested(LoopAddress to) const {
  const auto stream = streams_.find(to);
  return stream != streams_.end() && stream->second.backlog() > congested_bytes;
}

void PeerStreams::schedule(Millis due) {
  due = std::max(due, next_batch_at_);
  if (flush_at_ && *flush_at_ <= due) return;
  flush_at_ = due;
  flush_timer_.start(loop_, std::max<Millis>(due - loop_.now(), 0));
}

void PeerStreams::flush() {
  flush_at_.reset();
  const LoopAddress here{node_bus_.node(), static_cast<std::uint32_t>(loop_.index())};
  for (auto& [to, stream] : streams_) {
    while (std::optional<Segment> segment = stream.next_segment(loop_.now())) {
      node_bus_.send({Packet::Kind::segment, here, to, map_->revision, std::move(*segment)});
      next_batch_at_ = loop_.now() + batch_interval_ms;
    }
    if (const std::optional<Millis> due = stream.next_due()) schedule(*due);
  }
}

void PeerStreams::receive(Packet packet) {
  if (packet.revision > map_->revision) {
    if (early_.empty()) node_bus_.request_new_map();
    if (early_.size() < max_early_packets) early_.push_back(std::move(packet));
    return;
  }
  const NodeInfo* sender = map_->find(packet.from.node);
  if (!sender) return;
  if (packet.from.loop >= sender->loops) return node_bus_.count_malformed("its sender has no such loop");
  Stream& stream = streams_[packet.from];
  if (!stream.receive(packet.segment, loop_.now())) return node_bus_.count_malformed("it answers what was not sent");
  while (const std::optional<std::string_view> message = stream.read()) deliver_(packet.from, *message);
  if (const std::optional<Millis> due = stream.next_due()) schedule(*due);
}

void PeerStreams::follow(std::shared_ptr<const Map> map) {
  map_ = std::move(map);
  std::erase_if(streams_, [this](const auto& entry) { return !map_->find(entry.first.node); });
}

void PeerStreams::receive_early_packets() {
  for (Packet& packet : std::exchange(early_, {})) receive(std::move(packet));
}

void PeerStreams::when_delivered(net::Loop::Task then) {
  Watch& watch = watches_.emplace_back(Watch{{}, std::move(then)});
  for (const auto& [to, stream] : streams_) watch.written.emplace(to, stream.written());
  watch_timer_.start(loop_, watch_interval_ms);
}

void PeerStreams::review_watches() {
  const auto has_arrived = [this](const auto& entry) {
    const auto stream = streams_.find(entry.first);
    return stream == streams_.end() || stream->second.acknowledged() >= entry.second;
  };
  for (Watch& watch : std::exchange(watches_, {})) {
    if (std::ranges::all_of(watch.written, has_arrived)) {
      watch.then();
    } else {
      watches_.push_back(std::move(watch));
    }
  }
  if (!watches_.empty()) watch_timer_.start(loop_, watch_interval_ms);
}

}  // namespace parlor::cluster
