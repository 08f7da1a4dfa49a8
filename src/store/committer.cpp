#include "store/committer.h"

#include "base/log.h"
#include "store/faults.h"

namespace parlor::store {
namespace {

constexpr std::string_view fences = "parlor_fences";

struct FencedOut : SqlError {
  FencedOut() : SqlError("this node is not in the cluster") {}
};

}  // namespace

std::int64_t take_epoch(Sql& sql) {
  sql.run("UPDATE parlor_server SET epoch = epoch + 1, batch = 0");
  return sql.number("SELECT epoch FROM parlor_server").value();
}

Committer::Committer(Sql& sql, std::optional<std::int64_t> node)
    : sql_(sql), table_(node ? fences : "parlor_server"), epoch_(node.value_or(0)) {
  if (node) return;
  Transaction transaction(sql, Access::write);
  epoch_ = take_epoch(sql);
  transaction.commit();
  next_id_ = epoch_ << id_bits_per_epoch;
}

void Committer::stamp() {
  if (sql_.run("UPDATE " + table_ + " SET batch = ? WHERE epoch = ?", {++batch_, epoch_}) == 1) return;
  if (table_ == fences) throw FencedOut();
  throw SqlError("another server has taken the database over");
}

Fate Committer::commit(std::span<const Job> jobs) {
  bool commit_sent = false;
  for (;;) {
    try {
      Transaction transaction(sql_, Access::write);
      stamp();
      for (const Job& job : jobs) job.work(sql_);
      sql_.flush();  // a failure here leaves no doubt
      commit_sent = true;
      transaction.commit();
      return report(Fate::committed);
    } catch (const StartOver&) {
      continue;
    } catch (const FencedOut&) {
      return Fate::failed;  // no fault if the node has left by choice, and otherwise its lease_keeper says so
    } catch (const std::exception& error) {
      report(Fate::failed, error.what());
      return commit_sent ? resolve() : Fate::failed;
    }
  }
}

Fate Committer::resolve() {
  try {
    const Transaction transaction(sql_, Access::write);
    // The lock waits for the transaction in doubt, should the database still be working on it.
    const std::string lock = sql_.engine() == Engine::mysql ? " FOR UPDATE" : "";
    const auto stamped = sql_.number("SELECT batch FROM " + table_ + " WHERE epoch = ?" + lock, {epoch_});
    if (!stamped) return Fate::in_doubt;  // another server has the database, and has wiped the evidence
    return stamped == batch_ ? report(Fate::committed) : Fate::failed;
  } catch (const SqlError&) {
    return Fate::in_doubt;
  }
}

Fate Committer::report(Fate fate, std::string_view cause) {
  const bool failing = fate != Fate::committed;
  if (failing_.exchange(failing) == failing) return fate;
  failing ? log::error("cannot write to the database, so changes are refused: {}", cause)
          : log::info("the database takes writes again");
  return fate;
}

}  // namespace parlor::store
