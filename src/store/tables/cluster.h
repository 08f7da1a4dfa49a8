// The one row that holds a cluster's map, and the fences of its nodes. A node can commit only while it has a fence.
#pragma once

#include "store/sql.h"

namespace parlor::store {

struct ClusterRow {
  std::int64_t protocol = 0;
  std::int64_t first_id = 0;
  std::string sealed_map;
};

/// It works on any database, even an empty one.
std::optional<ClusterRow> find_cluster(Sql& sql);
/// Locks the row until the transaction ends, and reserves more ids than a node can use before it comes again.
std::optional<ClusterRow> lock_cluster(Sql& sql);
void put_map(Sql& sql, std::string_view sealed_map);

/// Returns the node's id. The other two arguments are for the row, if there is none yet.
std::int64_t admit_node(Sql& sql, std::int64_t protocol, std::string_view sealed_map);
bool is_node_admitted(Sql& sql, std::int64_t node);
/// Waits for a transaction that the node has begun.
void fence_out(Sql& sql, std::int64_t node);

/// Watches the row for up to eight seconds.
bool is_cluster_running(Sql& sql);
/// Fences every node out, and forgets the map.
void dissolve_cluster(Sql& sql);

}  // namespace parlor::store
