// Each start of a server takes the next generation, and gets rows that its transactions have to change. Taking those
// rows away stops all its commits, even if it does not know yet that it has been replaced.
//
// The stored columns call a generation "epoch".
#pragma once

#include "store/sql.h"

namespace parlor::store {

/// The ids that a server gives out start at its generation, shifted by so many bits.
inline constexpr int id_bits_per_generation = 40;

/// How many connections of one server can write beside its journal's.
inline constexpr int max_writers = 16;

/// The row that one connection's transactions change. Its column `batch` counts them.
struct Fence {
  std::string_view table;
  std::string_view key_column;
  std::int64_t key = 0;
  bool is_in_cluster = false;
};

/// One run of a server, as the database knows it. A node's id is its generation.
struct Generation {
  std::int64_t number = 0;
  bool is_in_cluster = false;

  Fence journal_fence() const;
  Fence writer_fence(int writer) const;
};

/// Takes the next generation, which ends that of a lone server. Call it in a transaction.
std::int64_t take_generation(Sql& sql);
/// Does the same for a lone server, in a transaction of its own.
Generation begin_lone_generation(Sql& sql);

/// Deletes the writers' rows of each server that is not a node of the cluster. It waits for their commits.
void fence_out_writers(Sql& sql);

}  // namespace parlor::store
