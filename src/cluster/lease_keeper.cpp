#include "cluster/lease_keeper.h"

#include "base/log.h"
#include "base/text.h"

namespace parlor::cluster {
namespace {

constexpr Millis tick_ms = 250;
constexpr std::int64_t max_missed_ticks = 2;
constexpr std::int64_t ticks_between_writes = 3;  // The database disconnects a writer that is silent for 2 s.

}  // namespace

LeaseKeeper::LeaseKeeper(net::Loop& loop, NodeBus& node_bus, store::Backend& database, Millis lease_ms,
                         ShardCallbacks callbacks)
    : loop_(loop), node_bus_(node_bus), database_(database), lease_ms_(lease_ms), callbacks_(std::move(callbacks)) {
  node_bus.listen([this](const Packet& packet) { loop_.post([this, packet] { hear(packet); }); });
  timer_.start(loop, 0);
}

void LeaseKeeper::drain(net::Loop::Task then) {
  if (!std::exchange(draining_, true)) log::info("handing this node's rooms over");
  if (then) {
    on_drained_ = std::move(then);
    stopping_ = true;
  }
  if (ended_) {
    end({});
  } else {
    heartbeat();
  }
}

void LeaseKeeper::leave(net::Loop::Task then) {
  leaving_ = true;
  drain(std::move(then));
}

bool LeaseKeeper::hears_bus() const { return ticks_ - last_echo_ <= max_missed_ticks; }

/// A drained node has rooms only while no other node would take them.
bool LeaseKeeper::wants_rooms(const Map& map) const {
  return !draining_ || (!stopping_ && std::ranges::none_of(map.nodes, &NodeInfo::active));
}

void LeaseKeeper::tick() {
  timer_.start(loop_, tick_ms);
  ++ticks_;
  if (ticks_ - last_echo_ == max_missed_ticks + 1) log::warning("NATS does not answer");
  if ((ticks_ - std::max(last_echo_, last_renewal_)) * tick_ms > lease_ms_)
    return end("it reaches neither the database nor NATS");
  // No room can be handed over without the bus, but leaving frees them all.
  if (on_drained_ && !leaving_ && !hears_bus()) std::exchange(on_drained_, nullptr)();
  if (ticks_ - last_renewal_ > max_missed_ticks) {
    ready_ = false;
    tell_others(*node_bus_.map());  // They answer if this node has been expelled.
  }
  if (ticks_ % ticks_between_writes == 0 && ticks_ - last_renewal_ <= max_missed_ticks && !leaving_)
    database_.submit(store::Lane::journal, {[](store::Sql&) {}, [](bool) {}});
  tell(node_bus_.node(), Packet::Kind::echo);
  heartbeat();
}

void LeaseKeeper::heartbeat() {
  heartbeat_owed_ = std::exchange(renewing_, true);
  if (heartbeat_owed_) return;
  Heartbeat heartbeat{
      .node = node_bus_.node(),
      .hears_bus = hears_bus(),
      .active = !draining_,
      .leaving = leaving_,
      .claims = wants_rooms(*node_bus_.map()) && hears_bus() && step_ != Step::loading && step_ != Step::unloading,
      .rooms = node_bus_.rooms,
      .games = games_,
      .loaded = step_ == Step::loaded ? moving_ : Shards(),
      .released = step_ == Step::unloaded ? moving_ : Shards()};
  for (const auto& [node, watched] : others_) {
    if (watched.silence_ms >= lease_ms_ && hears_bus()) heartbeat.lapsed.emplace(node, watched.beats);
  }
  const auto renewal = std::make_shared<Renewal>();
  const auto go_on = [this, heartbeat, renewal](bool stored) {
    if (stored && !ended_) on_renewal(heartbeat, std::move(*renewal));
    renewing_ = false;
    if (heartbeat_owed_ && stored && !ended_) this->heartbeat();
  };
  database_.submit(store::Lane::lease,
                   {[heartbeat, renewal](store::Sql& sql) { *renewal = renew(sql, heartbeat); },
                    [&loop = loop_, go_on](bool stored) { loop.post([go_on, stored] { go_on(stored); }); }});
}

void LeaseKeeper::on_renewal(const Heartbeat& heartbeat, Renewal renewal) {
  const bool is_member = renewal.map.find(node_bus_.node()) != nullptr;
  if (!is_member && !renewal.has_changed_map) return end(leaving_ ? "" : "its lease has run out");
  if (renewal.has_changed_map) tell_others(renewal.map);
  if (!is_member) return end({});
  for (const auto& [node, beats] : heartbeat.lapsed) {
    if (!renewal.map.find(node)) log::warning("node {} has been silent for its lease, and is expelled", node);
  }
  database_.take_ids(renewal.first_id);
  watch_others(renewal.map, std::exchange(last_renewal_, ticks_) != ticks_);
  node_bus_.set_map(std::move(renewal.map));
  ready_ = heartbeat.active && heartbeat.hears_bus;
  if (heartbeat.loaded.any() || heartbeat.released.any()) step_ = Step::idle;
  if (step_ == Step::idle) balance(*node_bus_.map());
}

void LeaseKeeper::watch_others(const Map& map, bool is_timed) {
  for (const NodeInfo& info : map.nodes) {
    if (info.id == node_bus_.node()) continue;
    if (!others_.contains(info.id)) log::info("node {} on {} is in the cluster", info.id, quote(info.host));
    Watched& watched = others_[info.id];
    if (watched.beats != info.beats || !hears_bus()) {
      watched = {info.beats};
    } else if (is_timed) {
      watched.silence_ms += tick_ms;
      heartbeat_owed_ = heartbeat_owed_ || watched.silence_ms >= lease_ms_;
    }
  }
  std::erase_if(others_, [&](const auto& other) {
    if (!map.find(other.first)) log::info("node {} has left the cluster", other.first);
    return !map.find(other.first);
  });
}

void LeaseKeeper::balance(const Map& map) {
  const Shards held = map.shards_of(node_bus_.node());
  Shards claimed;
  for (std::size_t shard = 0; shard < shard_count; ++shard)
    claimed[shard] = held[shard] && map.shards[shard].since == 0;
  if (claimed.any()) return begin(Step::loading, claimed);

  // If rooms cannot be handed over at once, it is better that they go on here.
  const bool keeps_share = wants_rooms(map);
  if (keeps_share && !hears_bus()) return;
  Shards surplus = held;
  for (std::size_t shard = 0, kept = 0; shard < shard_count && keeps_share && kept < map.fair_share(); ++shard) {
    if (held[shard]) {
      surplus.reset(shard);
      ++kept;
    }
  }
  if (surplus.any()) return begin(Step::unloading, surplus);
  if (draining_ && !leaving_ && !map.find(node_bus_.node())->active && on_drained_)
    std::exchange(on_drained_, nullptr)();
}

void LeaseKeeper::begin(Step step, const Shards& shards) {
  step_ = step;
  moving_ = shards;
  const auto& move_shards = step == Step::loading ? callbacks_.load : callbacks_.unload;
  move_shards(shards, [this] {
    step_ = step_ == Step::loading ? Step::loaded : Step::unloaded;
    if (!ended_) heartbeat();
  });
}

void LeaseKeeper::hear(const Packet& packet) {
  if (ended_) return;
  if (packet.kind == Packet::Kind::expelled) return end(leaving_ ? "" : "the other nodes no longer reach it");
  if (packet.kind == Packet::Kind::echo) {
    if (!hears_bus()) log::info("NATS answers again");
    last_echo_ = ticks_;
    return;
  }
  const std::shared_ptr<const Map> map = node_bus_.map();
  if (packet.revision > map->revision) return heartbeat();
  if (!map->find(packet.from.node)) tell(packet.from.node, Packet::Kind::expelled);
}

void LeaseKeeper::tell(NodeId node, Packet::Kind kind) {
  node_bus_.send({kind, {node_bus_.node()}, {node}, node_bus_.map()->revision});
}

void LeaseKeeper::tell_others(const Map& map) {
  for (const NodeInfo& info : map.nodes) {
    if (info.id != node_bus_.node()) node_bus_.send({Packet::Kind::news, {node_bus_.node()}, {info.id}, map.revision});
  }
}

/// An empty cause means that the node has left by choice.
void LeaseKeeper::end(std::string_view cause) {
  ended_ = true;
  ready_ = false;
  timer_.stop();
  if (!cause.empty()) {
    log::error("this node is out of the cluster: {}", cause);
    callbacks_.expelled();
  }
  if (on_drained_) std::exchange(on_drained_, nullptr)();
}

}  // namespace parlor::cluster
