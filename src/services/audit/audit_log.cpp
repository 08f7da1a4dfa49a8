#include "services/audit/audit_log.h"

#include "protocol/refusals.h"
#include "store/sealed.h"

namespace parlor::services::audit {

void add_entry(store::Sql& sql, const Entry& entry) {
  sql.run(
      "INSERT INTO parlor_audit (created_at, operation, caller, player, reason, details, outcome) "
      "VALUES (?, ?, ?, ?, ?, ?, ?)",
      {entry.time, entry.operation, entry.caller, entry.player, entry.reason, store::Blob{store::seal(entry.details)},
       entry.outcome});
}

OrRefusal<Page> find_entries(store::Sql& sql, const Query& query) {
  constexpr int default_limit = 20;
  constexpr int max_limit = 100;
  constexpr std::size_t page_bytes = 256 << 10;
  const int limit = query.limit.value_or(default_limit);
  if (limit < 1 || limit > max_limit) return bad_argument("limit: expected 1 to 100");

  Page page;
  std::size_t bytes = 0;
  const auto add = [&](const store::Row& row) {
    if (std::ssize(page.entries) == limit || bytes >= page_bytes) {
      page.next = page.entries.back().entry;
      return;
    }
    page.entries.push_back({row.integer(0), row.integer(1), row.text(2), row.text(3), row.text(4), row.text(5),
                            Data(store::unseal(row.bytes(6))), row.text(7)});
    bytes += row.bytes(6).size();
  };
  const std::string select =
      "SELECT id, created_at, operation, caller, player, reason, details, outcome FROM parlor_audit WHERE id < ?";
  const std::int64_t before = query.after.value_or(INT64_MAX);
  if (query.player) {
    sql.each(select + " AND player = ? ORDER BY id DESC LIMIT ?", {before, *query.player, limit + 1}, add);
  } else {
    sql.each(select + " ORDER BY id DESC LIMIT ?", {before, limit + 1}, add);
  }
  return page;
}

void erase_details(store::Sql& sql, std::string_view player) {
  sql.run("UPDATE parlor_audit SET details = ? WHERE player = ?", {store::Blob{store::seal(Data())}, player});
}

bool delete_old_entries(Millis retention_ms, store::Sql& sql, Millis now) {
  const std::vector<std::int64_t> old =
      sql.numbers("SELECT id FROM parlor_audit WHERE created_at < ? LIMIT 100", {now - retention_ms});
  for (const std::int64_t id : old) sql.run("DELETE FROM parlor_audit WHERE id = ?", {id});
  return !old.empty();
}

}  // namespace parlor::services::audit
