// Who is in the cluster, and which node has which rooms.
#pragma once

#include <bitset>

#include "parlor/fields.h"

namespace parlor::cluster {

using NodeId = std::uint32_t;  // It is new with each start. A lone server has 0.
using Revision = std::int64_t;

/// A key belongs to a shard for good, and shards move between nodes. So nobody has to look a room up.
inline constexpr std::size_t shard_count = 1024;
using Shards = std::bitset<shard_count>;
std::size_t shard_of(std::string_view key);

/// One loop of one node.
struct LoopAddress {
  static constexpr bool packed = true;
  NodeId node = 0;
  std::uint32_t loop = 0;
  auto operator<=>(const LoopAddress&) const = default;
};
PARLOR_FIELDS(LoopAddress, node, loop)

struct GameVersion {
  std::string game;
  int rules_version = 0;
};
PARLOR_FIELDS(GameVersion, game, rules_version)

struct NodeInfo {
  NodeId id = 0;
  std::string host{};
  std::uint32_t loops = 1;
  std::vector<GameVersion> games{};
  bool active = false;  // It is false while the node starts or drains.
  std::int64_t rooms = 0;
  std::int64_t beats = 0;

  LoopAddress place_of(std::uint64_t key) const { return {id, static_cast<std::uint32_t>(key % loops)}; }
};
PARLOR_FIELDS(NodeInfo, id, host, loops, games, active, rooms, beats)

/// One node's time with a shard.
struct ShardOwner {
  static constexpr bool packed = true;
  NodeId node = 0;
  Revision since = 0;  // It is 0 until its rooms are loaded.
  bool operator==(const ShardOwner&) const = default;
};
PARLOR_FIELDS(ShardOwner, node, since)

struct Map {
  std::string name{};     // It tells this cluster's messages from those of others on the same NATS.
  Revision revision = 0;  // It rises whenever a node comes or goes, or a shard moves.
  std::vector<NodeInfo> nodes{};
  std::vector<ShardOwner> shards{};

  /// A lone server is a cluster of one node, which has every shard for good.
  static Map lone(std::size_t loops);

  const NodeInfo* find(NodeId node) const;
  /// None while the key's shard is on the move.
  std::optional<LoopAddress> home_of(std::string_view key) const;
  std::optional<LoopAddress> home_of(std::size_t shard) const;
  /// The loops that are home to any key.
  std::vector<LoopAddress> homes() const;
  Shards shards_of(NodeId node) const;
  /// How many shards an active node should have at most.
  std::size_t fair_share() const;
};
PARLOR_FIELDS(Map, name, revision, nodes, shards)

struct MapChange {
  const Map& before;
  const Map& after;

  /// Whether the key has a home that knows nothing of what was sent to it before.
  bool rehomes(std::string_view key) const;
};

}  // namespace parlor::cluster
