// What operators and the studio's backend have done through the admin API.
#pragma once

#include "protocol/outcome.h"
#include "store/sql.h"

namespace parlor::services::audit {

struct Entry {
  std::int64_t entry = 0;  // The database gives this number.
  Millis time = 0;
  std::string operation{};
  std::string caller{};  // This is an address.
  std::string player{};
  std::string reason{};
  Data details{};
  std::string outcome = "done";  // It is a refusal's code if the operation may have taken effect in part.
};
PARLOR_FIELDS(Entry, entry, time, operation, caller, player, reason, details, outcome)

void add_entry(store::Sql& sql, const Entry& entry);

struct Query {
  std::optional<std::string> player;
  std::optional<std::int64_t> after;
  std::optional<int> limit;
};
PARLOR_FIELDS(Query, player, after, limit)

struct Page {
  std::vector<Entry> entries;  // The newest comes first.
  std::optional<std::int64_t> next;
};
PARLOR_FIELDS(Page, entries, next)

OrRefusal<Page> find_entries(store::Sql& sql, const Query& query);

/// The details of an entry may hold its player's data. The rest still says what an operator has done, and so it stays.
void erase_details(store::Sql& sql, std::string_view player);
/// Deletes some entries that are older than `retention_ms`, and returns whether there may be more.
bool delete_old_entries(Millis retention_ms, store::Sql& sql, Millis now);

}  // namespace parlor::services::audit
