#include "journal/rules_archive.h"

#include <algorithm>

#include "store/sealed.h"

namespace parlor::journal {
namespace {

constexpr Millis edition_round_ms = 600'000;
constexpr Millis edition_lease_ms = 6 * edition_round_ms;
constexpr Millis used_edition_lease_ms = 86'400'000;  // longer, since a search may read every match
constexpr Millis search_pause_ms = 20;

void store_files(store::Sql& sql, const Rules& rules, Millis kept_until) {
  store::put_rules_files(sql, rules.hash(), store::seal(encode(rules.files())), kept_until);
}

}  // namespace

RulesArchive::RulesArchive(net::Loop& loop, store::DbClient& db) : loop_(loop), db_(db) {
  renewal_.start(loop, edition_round_ms);
  next_search_.start(loop, 0);
}

store::Work RulesArchive::keep(const match::Catalog& games) {
  std::vector<std::shared_ptr<const Rules>> with_files;
  for (const auto& [name, rules] : games) {
    if (!rules->files().empty()) with_files.push_back(rules);
  }
  in_memory_.insert(in_memory_.end(), with_files.begin(), with_files.end());
  return [with_files, until = loop_.unix_time() + edition_lease_ms](store::Sql& sql) {
    sql.take_turn();
    for (const auto& rules : with_files) store_files(sql, *rules, until);
  };
}

void RulesArchive::renew() {
  if (stopped_) return;
  std::erase_if(in_memory_, [](const auto& rules) { return rules.expired(); });
  db_.write([in_memory = in_memory_, until = loop_.unix_time() + edition_lease_ms](store::Sql& sql) {
    sql.take_turn();
    for (const auto& weak : in_memory) {
      const std::shared_ptr<const Rules> rules = weak.lock();
      if (rules && !store::renew_rules_files(sql, rules->hash(), until)) store_files(sql, *rules, until);
    }
  });
  renewal_.start(loop_, edition_round_ms);
}

void RulesArchive::begin_search() {
  if (stopped_) return;
  search_began_ = loop_.unix_time();
  // A lease of this node's own has ended only if the machine slept, or the database was away.
  std::vector<std::string> own;
  for (const auto& weak : in_memory_) {
    if (const std::shared_ptr<const Rules> rules = weak.lock()) own.push_back(rules->hash());
  }
  const auto lapsed = std::make_shared<std::vector<std::string>>();
  db_.read([lapsed, now = search_began_](store::Sql& sql) { *lapsed = store::expired_rules_hashes(sql, now); },
           [this, lapsed, own](bool was_read) {
             std::erase_if(*lapsed, [&](const std::string& edition) { return std::ranges::count(own, edition) > 0; });
             if (!was_read || lapsed->empty()) return next_search_.start(loop_, edition_round_ms);
             search_ = std::make_shared<store::RulesSearch>(*lapsed);
             continue_search();
           });
}

void RulesArchive::continue_search() {
  if (stopped_) return;
  if (search_->done()) return conclude_search();
  db_.read([search = search_](store::Sql& sql) { search->step(sql); },
           [this](bool was_read) {
             if (!was_read) return next_search_.start(loop_, edition_round_ms);
             next_step_.start(loop_, search_pause_ms);
           });
}

void RulesArchive::conclude_search() {
  db_.write(
      [search = search_, began = search_began_](store::Sql& sql) {
        sql.take_turn();
        for (const std::string& edition : search->used())
          store::renew_rules_files(sql, edition, began + used_edition_lease_ms);
        for (const std::string& edition : search->unused()) store::delete_expired_rules_files(sql, edition, began);
      },
      [this](bool stored) { next_search_.start(loop_, stored ? search_pause_ms : edition_round_ms); });
}

}  // namespace parlor::journal
