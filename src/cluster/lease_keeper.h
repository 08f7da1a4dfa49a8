#pragma once

#include "cluster/lease.h"
#include "store/backend.h"

namespace parlor::cluster {

/// Keeps a node in its cluster. It renews the node's lease, expels nodes whose lease has run out, and takes and gives
/// up shards so that each active node has its share. It lives on the first loop.
///
/// No two clocks are compared. A lease runs only while this node itself reaches both the database and the bus, so an
/// outage of either expels nobody.
class LeaseKeeper {
 public:
  /// The owner of the rooms gives these functions. It must call `done` on the first loop.
  struct ShardCallbacks {
    std::function<void(const Shards&, net::Loop::Task done)> load;
    std::function<void(const Shards&, net::Loop::Task done)> unload;
    net::Loop::Task expelled;
  };

  LeaseKeeper(net::Loop& loop, NodeBus& node_bus, store::Backend& database, Millis lease_ms, ShardCallbacks callbacks);

  /// Gives up every shard. Without `then`, shards go only to another node. `then` runs at the end, even if they cannot
  /// be given up.
  void drain(net::Loop::Task then = {});
  /// Takes the node off the map, so that nobody has to wait for its lease.
  void leave(net::Loop::Task then);
  /// Call this after a reload. A node that joins must be able to run these games.
  void set_games(std::vector<GameVersion> games) { games_ = std::move(games); }
  /// Returns whether the node is active, and reaches the database and the bus. Any thread may call this.
  bool ready() const { return ready_; }

 private:
  enum class Step { idle, loading, loaded, unloading, unloaded };
  struct Watched {
    std::int64_t beats = 0;
    Millis silence_ms = 0;
  };

  void tick();
  void heartbeat();
  void on_renewal(const Heartbeat& heartbeat, Renewal renewal);
  void watch_others(const Map& map, bool is_timed);
  void balance(const Map& map);
  void begin(Step step, const Shards& shards);
  void hear(const Packet& packet);
  void tell(NodeId node, Packet::Kind kind);
  void tell_others(const Map& map);
  void end(std::string_view cause);
  bool hears_bus() const;
  bool wants_rooms(const Map& map) const;

  net::Loop& loop_;
  NodeBus& node_bus_;
  store::Backend& database_;
  Millis lease_ms_;
  ShardCallbacks callbacks_;
  std::vector<GameVersion> games_;
  Step step_ = Step::idle;
  Shards moving_;
  std::map<NodeId, Watched> others_;
  std::int64_t ticks_ = 0;
  std::int64_t last_echo_ = 0;  // This and last_renewal_ are values of ticks_.
  std::int64_t last_renewal_ = 0;
  bool renewing_ = false;
  bool heartbeat_owed_ = false;
  bool draining_ = false;
  bool stopping_ = false;
  bool leaving_ = false;
  bool ended_ = false;
  std::atomic<bool> ready_ = false;
  net::Loop::Task on_drained_;  // This is the callback of drain() or leave().
  net::Timer timer_{[this] { tick(); }};
};

}  // namespace parlor::cluster
