#include "cluster/lease.h"

#include <fmt/core.h>

#include <algorithm>

#include "base/text.h"
#include "store/schema.h"
#include "store/sealed.h"
#include "store/tables/cluster.h"

namespace parlor::cluster {
namespace {

constexpr int claim_tries = 4;  // Other nodes hold the claim while they join.

Map map_in(const store::ClusterRow& row) {
  Map map = decode<Map>(store::unseal(row.sealed_map));
  const auto has_owner = [&](const ShardOwner& owner) { return owner == ShardOwner() || map.find(owner.node); };
  if (map.shards.size() != shard_count || !std::ranges::all_of(map.shards, has_owner) ||
      std::ranges::count(map.nodes, 0U, &NodeInfo::loops) > 0)
    throw BadValue("the stored map of the cluster is corrupt");
  return map;
}

/// Any room can move to any node, so each node must be able to run every game.
std::optional<std::string> missing_game(const Map& map, const NodeInfo& info) {
  for (const NodeInfo& node : map.nodes) {
    for (const auto& [game, version] : node.games) {
      const auto own = std::ranges::find(info.games, game, &GameVersion::game);
      if (own == info.games.end() || own->rules_version < version)
        return fmt::format("it has version {} of the rules of {}, and this node lacks that", version, quote(game));
    }
  }
  return std::nullopt;
}

std::optional<std::string> incompatibility(store::Sql& sql, const store::Schema& schema, const NodeInfo& info) {
  if (!schema.has_tables(sql)) return std::nullopt;
  const std::optional<store::ClusterRow> row = store::find_cluster(sql);
  if (!row) return std::nullopt;
  if (row->protocol != cluster_protocol)
    return fmt::format("its protocol is {}, and this node's is {}", row->protocol, cluster_protocol);
  if (schema.format_of(sql) != schema.newest_format()) return "its database has an older format";
  return missing_game(map_in(*row), info);
}

void remove(store::Sql& sql, Map& map, NodeId node) {
  store::fence_out(sql, node);
  std::erase_if(map.nodes, [node](const NodeInfo& info) { return info.id == node; });
  std::ranges::replace_if(map.shards, [node](const ShardOwner& owner) { return owner.node == node; }, ShardOwner());
}

/// Returns whether a shard has been loaded or released.
bool move_shards(Map& map, const Heartbeat& heartbeat) {
  bool changed = false;
  for (std::size_t shard = 0; shard < shard_count; ++shard) {
    ShardOwner& owner = map.shards[shard];
    if (owner.node != heartbeat.node) continue;
    if (heartbeat.released[shard]) {
      owner = {};
      changed = true;
    }
    if (heartbeat.loaded[shard] && owner.since == 0) {
      owner.since = map.revision + 1;
      changed = true;
    }
  }
  std::size_t held = map.shards_of(heartbeat.node).count();
  const std::size_t share = heartbeat.claims ? map.fair_share() : 0;
  for (ShardOwner& owner : map.shards) {
    if (owner.node != 0 || held >= share) continue;
    owner.node = heartbeat.node;
    ++held;
  }
  return changed;
}

}  // namespace

void prepare_to_enrol(store::Sql& sql, const store::Schema& schema, const NodeInfo& info) {
  for (int tries = 1; !sql.claim(); ++tries) {
    if (tries == claim_tries) throw store::SqlError("a Parlor server without --cluster is using that database");
  }
  if (const std::optional<std::string> cause = incompatibility(sql, schema, info)) {
    if (store::is_cluster_running(sql))
      throw store::SqlError("this node's version is incompatible with the running cluster: " + *cause);
    store::dissolve_cluster(sql);
  }
  schema.migrate(sql);
}

Admission enrol(store::Sql& sql, NodeInfo info) {
  store::Transaction transaction(sql, store::Access::write);
  constexpr std::size_t name_bytes = 9;
  Random entropy = Random::from_system();
  const Map empty{.name = random_text(entropy, name_bytes), .shards = std::vector<ShardOwner>(shard_count)};
  info.id = static_cast<NodeId>(store::admit_node(sql, cluster_protocol, store::seal(encode(empty))));
  const store::ClusterRow row = store::lock_cluster(sql).value();
  Map map = map_in(row);
  map.nodes.push_back(info);
  ++map.revision;
  store::put_map(sql, store::seal(encode(map)));
  transaction.commit();
  return {{info.id, std::move(map)}, row.first_id};
}

Renewal renew(store::Sql& sql, const Heartbeat& heartbeat) {
  const std::optional<store::ClusterRow> row = store::lock_cluster(sql);
  if (!row || !store::is_node_admitted(sql, heartbeat.node)) return {};
  Map map = map_in(*row);
  bool news = heartbeat.leaving;
  for (const auto& [node, beats] : heartbeat.lapsed) {
    const NodeInfo* info = map.find(node);
    if (!info || info->beats != beats) continue;
    remove(sql, map, node);
    news = true;
  }
  for (NodeInfo& info : map.nodes) {
    if (info.id != heartbeat.node) continue;
    news = std::exchange(info.active, heartbeat.active) != heartbeat.active || news;
    info.rooms = heartbeat.rooms;
    if (!heartbeat.games.empty()) info.games = heartbeat.games;
    if (heartbeat.hears_bus) ++info.beats;
  }
  news = move_shards(map, heartbeat) || news;
  if (heartbeat.leaving) remove(sql, map, heartbeat.node);
  if (news) ++map.revision;
  store::put_map(sql, store::seal(encode(map)));
  return {std::move(map), row->first_id, news};
}

}  // namespace parlor::cluster
