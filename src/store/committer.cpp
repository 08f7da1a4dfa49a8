#include "store/committer.h"

#include <chrono>

#include "base/assert.h"
#include "base/log.h"

namespace parlor::store {
namespace {

struct FencedOut : SqlError {
  FencedOut() : SqlError("this node is not in the cluster") {}
};

}  // namespace

void WriteHealth::add_failure(std::string_view cause) {
  if (failing_++ == 0) log::error("cannot write to the database, so changes are refused: {}", cause);
}

void WriteHealth::remove_failure() {
  if (--failing_ == 0) log::info("the database takes writes again");
}

Committer::Committer(Sql& sql, Fence fence, WriteHealth& health)
    : sql_(sql),
      fence_(fence),
      health_(health),
      update_(fmt::format("UPDATE {} SET batch = ? WHERE {} = ?", fence.table, fence.key_column)) {}

void Committer::pass_fence() {
  if (sql_.run(update_, {++batch_, fence_.key}) == 1) return;
  if (fence_.is_in_cluster) throw FencedOut();
  throw SqlError("another server has taken the database over");
}

CommitResult Committer::commit(const Work& work, Access access) {
  PARLOR_ASSERT(!is_in_doubt_);
  // Many handlers may stand in line for one row. Parlor's own transactions are short, so there a long wait is a fault.
  const bool is_handler = access == Access::serializable;
  const auto give_up_at = std::chrono::steady_clock::now() + std::chrono::seconds(is_handler ? 15 : 3);
  for (;;) {
    try {
      try_to_commit(work, access);
      return note_commit();
    } catch (const Conflict& conflict) {
      is_in_doubt_ = false;
      if (std::chrono::steady_clock::now() < give_up_at) continue;
      if (!is_handler) return note_failure(conflict.what());
      log::error("a handler has met other transactions' locks for 15 s, so it is refused: {}", conflict.what());
      return CommitResult::failed;
    } catch (const StartOver&) {
      is_in_doubt_ = false;
    } catch (const FencedOut&) {
      return CommitResult::failed;  // The lease keeper logs it, unless the node has left by choice.
    } catch (const std::exception& error) {
      return note_failure(error.what());
    }
  }
}

void Committer::try_to_commit(const Work& work, Access access) {
  // Expelling a node waits for whoever holds one of its fences, and a handler may be slow.
  const bool passes_fence_last = access == Access::serializable;
  Transaction transaction(sql_, access);
  if (!passes_fence_last) pass_fence();
  work(sql_);
  if (passes_fence_last) pass_fence();
  sql_.flush();  // A failure here leaves no doubt.
  is_in_doubt_ = true;
  transaction.commit();
  is_in_doubt_ = false;
}

CommitResult Committer::note_failure(std::string_view cause) {
  if (!is_failing_.exchange(true)) health_.add_failure(cause);
  return is_in_doubt_ ? resolve() : CommitResult::failed;
}

CommitResult Committer::resolve() {
  PARLOR_ASSERT(is_in_doubt_);
  try {
    const Transaction transaction(sql_, Access::write);
    // The lock waits for the transaction in doubt, in case the database is still working on it.
    const std::string query = fmt::format("SELECT batch FROM {} WHERE {} = ?", fence_.table, fence_.key_column);
    const std::optional<std::int64_t> last_batch = sql_.number(sql_.engine().for_update(query), {fence_.key});
    if (!last_batch) return CommitResult::in_doubt;  // Another server has the database, and has removed the evidence.
    is_in_doubt_ = false;
    return last_batch == batch_ ? note_commit() : CommitResult::failed;
  } catch (const SqlError&) {
    return CommitResult::in_doubt;
  }
}

CommitResult Committer::note_commit() {
  if (is_failing_.exchange(false)) health_.remove_failure();
  return CommitResult::committed;
}

}  // namespace parlor::store
