#include "journal/outbox.h"

#include "base/log.h"
#include "base/text.h"
#include "store/sealed.h"

namespace parlor::journal {
namespace {

const store::Table outbox_table{"parlor_outbox", {"id"}, {"message"}};

/// One that is corrupt must not hold up those behind it.
std::optional<Announcement> read_announcement(std::string_view sealed) {
  try {
    return decode<Announcement>(store::unseal(sealed), Missing::keep_default);
  } catch (const BadValue& error) {
    log::error("a match's result cannot be read, so it counts for nobody: {}", error.what());
    return std::nullopt;
  }
}

}  // namespace

void announce(store::Sql& sql, std::int64_t id, const Announcement& announcement) {
  sql.upsert(outbox_table, {id, store::Blob{store::seal(encode(announcement))}});
}

// A postponed announcement is stored under the negative of its id.

bool has_announcements(store::Sql& sql) {
  return sql.number("SELECT id FROM parlor_outbox WHERE id > 0 LIMIT 1").has_value();
}

bool take_announcements(store::Sql& sql, std::set<std::int64_t>& failed,
                        const std::function<void(const Announcement&)>& apply) {
  constexpr std::int64_t limit = 200;
  std::vector<std::pair<std::int64_t, std::string>> rows;
  sql.each("SELECT id, message FROM parlor_outbox WHERE id > 0 ORDER BY id LIMIT ?", {limit},
           [&](const store::Row& row) { rows.emplace_back(row.integer(0), row.text(1)); });
  for (const auto& [id, sealed] : rows) {
    if (failed.contains(id)) {
      sql.run_on(outbox_table, "UPDATE parlor_outbox SET id = -id WHERE id = ?", {id});
      continue;
    }
    if (sql.run_on(outbox_table, "DELETE FROM parlor_outbox WHERE id = ?", {id}) == 0) continue;
    try {
      if (const std::optional<Announcement> announcement = read_announcement(sealed)) apply(*announcement);
    } catch (const store::StartOver&) {
      throw;
    } catch (const store::Outage&) {
      throw;
    } catch (const std::exception& error) {
      log::error("a match's result cannot be recorded, so it is tried again later: {}", quote_failure(error.what()));
      failed.insert(id);
      throw store::StartOver(error.what());
    }
  }
  return std::ssize(rows) == limit;
}

void retry_postponed_announcements(store::Sql& sql) {
  for (const std::int64_t id : sql.numbers("SELECT id FROM parlor_outbox WHERE id < 0"))
    sql.run_on(outbox_table, "UPDATE parlor_outbox SET id = -id WHERE id = ?", {id});
}

}  // namespace parlor::journal
