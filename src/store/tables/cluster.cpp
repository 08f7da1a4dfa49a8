#include "store/tables/cluster.h"

#include <chrono>
#include <thread>

#include "store/fences.h"
#include "store/schema.h"

namespace parlor::store {
namespace {

constexpr std::int64_t reserved_ids = 1 << 24;

std::optional<ClusterRow> read_cluster(Sql& sql) {
  std::optional<ClusterRow> found;
  sql.each("SELECT protocol, first_id, map FROM parlor_cluster", {},
           [&](const Row& row) { found = {row.integer(0), row.integer(1), row.text(2)}; });
  return found;
}

}  // namespace

std::optional<ClusterRow> find_cluster(Sql& sql) {
  return has_table(sql, "parlor_cluster") ? read_cluster(sql) : std::nullopt;
}

std::optional<ClusterRow> lock_cluster(Sql& sql) {
  sql.run("UPDATE parlor_cluster SET first_id = first_id + ?", {reserved_ids});
  return read_cluster(sql);
}

void put_map(Sql& sql, std::string_view sealed_map) {
  sql.run("UPDATE parlor_cluster SET map = ?", {Blob{sealed_map}});
}

std::int64_t admit_node(Sql& sql, std::int64_t protocol, std::string_view sealed_map) {
  const std::int64_t node = take_generation(sql);
  if (sql.run("UPDATE parlor_cluster SET id = id") == 0) {
    sql.run("INSERT INTO parlor_cluster (id, protocol, first_id, map) VALUES (1, ?, ?, ?)",
            {protocol, node << id_bits_per_generation, Blob{sealed_map}});
  }
  sql.run("INSERT INTO parlor_fences (epoch, batch) VALUES (?, 0)", {node});
  return node;
}

bool is_node_admitted(Sql& sql, std::int64_t node) {
  return sql.number("SELECT epoch FROM parlor_fences WHERE epoch = ?", {node}).has_value();
}

void fence_out(Sql& sql, std::int64_t node) {
  sql.run("DELETE FROM parlor_fences WHERE epoch = ?", {node});
  fence_out_writers(sql);
}

bool is_cluster_running(Sql& sql) {
  constexpr int looks = 160;  // A running cluster may stand still for as long as a connection takes to time out.
  constexpr std::chrono::milliseconds pause{50};
  const std::optional<ClusterRow> before = find_cluster(sql);
  if (!before || !sql.number("SELECT epoch FROM parlor_fences")) return false;
  for (int look = 0; look < looks; ++look) {
    std::this_thread::sleep_for(pause);
    if (sql.number("SELECT first_id FROM parlor_cluster") != before->first_id) return true;
  }
  return false;
}

void dissolve_cluster(Sql& sql) {
  Transaction transaction(sql, Access::write);
  const std::optional<ClusterRow> row = lock_cluster(sql);
  if (!row) return;
  sql.run("DELETE FROM parlor_fences");
  if (has_table(sql, "parlor_writers")) fence_out_writers(sql);
  sql.run("DELETE FROM parlor_cluster");
  const std::int64_t generation_of_ids = row->first_id >> id_bits_per_generation;  // Later ids have to be higher.
  sql.run("UPDATE parlor_server SET epoch = ? WHERE epoch < ?", {generation_of_ids, generation_of_ids});
  transaction.commit();
}

}  // namespace parlor::store
