#include "journal/outbox.h"

#include "base/log.h"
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

bool has_announcements(store::Sql& sql) { return sql.number("SELECT id FROM parlor_outbox LIMIT 1").has_value(); }

bool take_announcements(store::Sql& sql, const std::function<void(const Announcement&)>& apply) {
  constexpr std::int64_t limit = 200;
  std::vector<std::pair<std::int64_t, std::string>> rows;
  sql.each("SELECT id, message FROM parlor_outbox ORDER BY id LIMIT ?", {limit},
           [&](const store::Row& row) { rows.emplace_back(row.integer(0), row.text(1)); });
  for (const auto& [id, sealed] : rows) {
    if (sql.run_on(outbox_table, "DELETE FROM parlor_outbox WHERE id = ?", {id}) == 0) continue;
    if (const std::optional<Announcement> announcement = read_announcement(sealed)) apply(*announcement);
  }
  return std::ssize(rows) == limit;
}

}  // namespace parlor::journal
