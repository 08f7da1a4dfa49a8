// The transactions that change the map. It is one row, so the database puts them in order and nothing else has to.
#pragma once

#include <map>

#include "cluster/node_bus.h"
#include "store/sql.h"

namespace parlor::cluster {

/// Of the messages and of the map. Nodes that differ in it cannot share a cluster.
inline constexpr std::int64_t cluster_protocol = 2;

struct Admission {
  Membership membership;
  std::int64_t first_id = 0;
};

/// Makes the database ready for this node: migrates it, unless a cluster is running on it. No other server starts while
/// that connection lasts. Throws SqlError with the cause of a refusal.
void prepare_to_enrol(store::Sql& sql, const NodeInfo& card);
/// It locks what every node needs, so the connection should be a shared one. The node is not active until its first
/// heartbeat.
Admission enrol(store::Sql& sql, NodeInfo card);

/// What a node tells the database, several times a second. Telling it twice does no harm.
struct Heartbeat {
  NodeId node = 0;
  bool hears_bus = false;  // if not, its lease runs down
  bool active = false;
  bool leaving = false;
  bool claims = false;
  std::int64_t rooms = 0;
  std::vector<GameVersion> games{};  // none, unless they have changed since it joined
  Shards loaded{};
  Shards released{};
  std::map<NodeId, std::int64_t> lapsed{};  // with the count of beats at which each has stood for a whole lease
};

struct Renewal {
  Map map;
  std::int64_t first_id = 0;
  bool made_news = false;
};

/// Changes nothing if the node is no longer in the map.
Renewal renew(store::Sql& sql, const Heartbeat& heartbeat);

}  // namespace parlor::cluster
