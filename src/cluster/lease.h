// The transactions that change the map. The map is one row, so the database alone puts them in order.
#pragma once

#include <map>

#include "cluster/node_bus.h"
#include "store/schema.h"

namespace parlor::cluster {

/// This is the version of the messages and of the map. Nodes with different versions cannot share a cluster.
inline constexpr std::int64_t cluster_protocol = 7;

struct Admission {
  Membership membership;
  std::int64_t first_id = 0;
};

/// Makes the database ready for this node. It migrates the database, unless a cluster is running on it. No other server
/// starts while this connection lasts. Throws SqlError with the cause of a refusal.
void prepare_to_enrol(store::Sql& sql, const store::Schema& schema, const NodeInfo& info);
/// Adds the node to the map. This locks what every node needs, so the connection should be a shared one. The node is
/// not active until its first heartbeat.
Admission enrol(store::Sql& sql, NodeInfo info);

/// A node writes this to the database several times a second. Writing the same one twice does no harm.
struct Heartbeat {
  NodeId node = 0;
  bool hears_bus = false;  // If this is false, the node's lease runs down.
  bool active = false;
  bool leaving = false;
  bool claims = false;
  std::int64_t rooms = 0;
  std::vector<GameVersion> games{};  // This is empty, unless the games have changed since the node joined.
  Shards loaded{};
  Shards released{};
  /// These nodes have been silent for a whole lease. The value is each one's count of beats during that time.
  std::map<NodeId, std::int64_t> lapsed{};
};

struct Renewal {
  Map map;
  std::int64_t first_id = 0;
  bool has_changed_map = false;
};

/// Changes nothing if the node is no longer in the map.
Renewal renew(store::Sql& sql, const Heartbeat& heartbeat);

}  // namespace parlor::cluster
