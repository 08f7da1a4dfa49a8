#include "store/fences.h"

#include <algorithm>

namespace parlor::store {

Fence Generation::journal_fence() const {
  return {is_in_cluster ? "parlor_fences" : "parlor_server", "epoch", number, is_in_cluster};
}

Fence Generation::writer_fence(int writer) const {
  return {"parlor_writers", "id", number * max_writers + writer, is_in_cluster};
}

std::int64_t take_generation(Sql& sql) {
  sql.run("UPDATE parlor_server SET epoch = epoch + 1, batch = 0");
  const Generation generation{sql.number("SELECT epoch FROM parlor_server").value()};
  fence_out_writers(sql);
  for (int writer = 0; writer < max_writers; ++writer)
    sql.run("INSERT INTO parlor_writers (id, batch) VALUES (?, 0)", {generation.writer_fence(writer).key});
  return generation.number;
}

Generation begin_lone_generation(Sql& sql) {
  Transaction transaction(sql, Access::write);
  const std::int64_t number = take_generation(sql);
  transaction.commit();
  return {number};
}

/// It deletes by key, since a search would wait for the locks of the nodes that stay. It reads the writers first, so
/// that a node which joins meanwhile keeps its rows.
void fence_out_writers(Sql& sql) {
  const std::vector<std::int64_t> writers = sql.numbers("SELECT id FROM parlor_writers");
  const std::vector<std::int64_t> nodes = sql.numbers("SELECT epoch FROM parlor_fences");
  for (const std::int64_t writer : writers) {
    if (std::ranges::count(nodes, writer / max_writers) == 0)
      sql.run("DELETE FROM parlor_writers WHERE id = ?", {writer});
  }
}

}  // namespace parlor::store
