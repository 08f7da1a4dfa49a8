#include "journal/rules_archive.h"

#include <algorithm>

#include "store/sealed.h"

namespace parlor::journal {
namespace {

constexpr Millis renewal_interval_ms = 600'000;
constexpr Millis rules_lease_ms = 6 * renewal_interval_ms;
constexpr Millis used_rules_lease_ms = 86'400'000;  // This is longer, because a search may read every match.
constexpr Millis search_pause_ms = 20;

void store_files(store::Sql& sql, const Rules& rules, Millis kept_until) {
  store::put_rules_files(sql, rules.hash(), store::seal(encode(rules.files())), kept_until);
}

}  // namespace

RulesArchive::RulesArchive(net::Loop& loop, store::DbClient& db) : loop_(loop), db_(db) {
  renewal_.start(loop, renewal_interval_ms);
  next_search_.start(loop, 0);
}

store::Work RulesArchive::keep(const match::Catalog& games) {
  std::vector<std::shared_ptr<const Rules>> with_files;
  for (const auto& [name, rules] : games) {
    if (!rules->files().empty()) with_files.push_back(rules);
  }
  in_memory_.insert(in_memory_.end(), with_files.begin(), with_files.end());
  return [with_files, until = loop_.unix_time() + rules_lease_ms](store::Sql& sql) {
    for (const auto& rules : with_files) store_files(sql, *rules, until);
  };
}

void RulesArchive::renew() {
  if (stopped_) return;
  std::erase_if(in_memory_, [](const auto& rules) { return rules.expired(); });
  const auto renew_all = [in_memory = in_memory_, until = loop_.unix_time() + rules_lease_ms](store::Sql& sql) {
    for (const auto& weak : in_memory) {
      const std::shared_ptr<const Rules> rules = weak.lock();
      if (rules && !store::renew_rules_files(sql, rules->hash(), until)) store_files(sql, *rules, until);
    }
  };
  db_.run(store::Lane::service, renew_all, [](bool) {});
  renewal_.start(loop_, renewal_interval_ms);
}

void RulesArchive::begin_search() {
  if (stopped_) return;
  search_began_ = loop_.unix_time();
  // A lease of this node's own has ended only if the machine slept, or the database was away.
  std::vector<std::string> own;
  for (const auto& weak : in_memory_) {
    if (const std::shared_ptr<const Rules> rules = weak.lock()) own.push_back(rules->hash());
  }
  const auto find_expired = [own, now = search_began_](store::Sql& sql) {
    std::vector<std::string> expired = store::expired_rules_hashes(sql, now);
    std::erase_if(expired, [&](const std::string& hash) { return std::ranges::count(own, hash) > 0; });
    return expired;
  };
  db_.run(store::Lane::read, find_expired, [this](const std::optional<std::vector<std::string>>& expired) {
    if (!expired || expired->empty()) return next_search_.start(loop_, renewal_interval_ms);
    search_ = std::make_shared<store::RulesSearch>(*expired);
    continue_search();
  });
}

void RulesArchive::continue_search() {
  if (stopped_) return;
  if (search_->done()) return conclude_search();
  const auto step = [search = search_](store::Sql& sql) { search->step(sql); };
  db_.run(store::Lane::read, step, [this](bool was_read) {
    if (!was_read) return next_search_.start(loop_, renewal_interval_ms);
    next_step_.start(loop_, search_pause_ms);
  });
}

void RulesArchive::conclude_search() {
  const auto renew_or_delete = [search = search_, began = search_began_](store::Sql& sql) {
    for (const std::string& hash : search->used()) store::renew_rules_files(sql, hash, began + used_rules_lease_ms);
    for (const std::string& hash : search->unused()) store::delete_expired_rules_files(sql, hash, began);
  };
  db_.run(store::Lane::service, renew_or_delete,
          [this](bool stored) { next_search_.start(loop_, stored ? search_pause_ms : renewal_interval_ms); });
}

}  // namespace parlor::journal
