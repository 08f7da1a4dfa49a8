#pragma once

#include "cluster/lease.h"
#include "match/catalog.h"
#include "store/connect.h"

namespace parlor::host {

cluster::NodeInfo node_info_for(std::string host, std::size_t loops, const match::Catalog& games);
std::vector<cluster::GameVersion> versions_of(const match::Catalog& games);

/// Makes the database ready for a cluster, and adds this node to it. No other server can start for as long as the
/// connection `sql` lasts. Throws SqlError with the cause of a refusal.
cluster::Admission join_cluster(store::Sql& sql, const store::Location& database, std::size_t loops,
                                const match::Catalog& games);

}  // namespace parlor::host
