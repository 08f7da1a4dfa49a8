#include "cluster/map.h"

#include <algorithm>
#include <boost/crc.hpp>
#include <set>

namespace parlor::cluster {

std::size_t shard_of(std::string_view key) {
  // The result of std::hash may differ between two builds. Copying a CRC costs much less than constructing one.
  static const boost::crc_32_type empty;
  boost::crc_32_type crc = empty;
  crc.process_bytes(key.data(), key.size());
  return crc.checksum() % shard_count;
}

Map Map::lone(std::size_t loops) {
  return {.revision = 1,
          .nodes = {{.loops = static_cast<std::uint32_t>(loops), .active = true}},
          .shards = std::vector(shard_count, ShardOwner{.since = 1})};
}

const NodeInfo* Map::find(NodeId node) const {
  const auto found = std::ranges::find(nodes, node, &NodeInfo::id);
  return found == nodes.end() ? nullptr : &*found;
}

std::optional<LoopAddress> Map::home_of(std::string_view key) const { return home_of(shard_of(key)); }

std::optional<LoopAddress> Map::home_of(std::size_t shard) const {
  if (shards[shard].since == 0) return std::nullopt;
  return find(shards[shard].node)->place_of(shard);
}

std::vector<LoopAddress> Map::homes() const {
  std::set<LoopAddress> homes;
  for (std::size_t shard = 0; shard < shards.size(); ++shard) {
    if (const std::optional<LoopAddress> home = home_of(shard)) homes.insert(*home);
  }
  return {homes.begin(), homes.end()};
}

Shards Map::shards_of(NodeId node) const {
  Shards held;
  for (std::size_t shard = 0; shard < shards.size(); ++shard) held[shard] = shards[shard].node == node;
  return held;
}

std::size_t Map::fair_share() const {
  const auto active = std::max<std::size_t>(std::ranges::count(nodes, true, &NodeInfo::active), 1);
  return (shard_count + active - 1) / active;
}

bool MapChange::rehomes(std::string_view key) const {
  const std::size_t shard = shard_of(key);
  return after.shards[shard].since != 0 && after.shards[shard] != before.shards[shard];
}

}  // namespace parlor::cluster
