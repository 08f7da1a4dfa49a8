#include "room/recovery.h"

#include "base/failure.h"
#include "base/log.h"
#include "base/rerun.h"
#include "base/text.h"
#include "room/soundness.h"
#include "store/edition_tables.h"
#include "store/player_tables.h"
#include "store/sealed.h"

namespace parlor::room {
namespace {

const std::shared_ptr<const Rules>& rules_named(const Catalog& games, const std::string& name) {
  const auto found = games.find(name);
  if (found == games.end()) throw std::runtime_error("this server has no game " + quote(name));
  return found->second;
}

/// The games as they were made from earlier files.
class Editions {
 public:
  explicit Editions(store::Sql& sql) : sql_(sql) {}

  std::shared_ptr<const Rules> of(const std::shared_ptr<const Rules>& current, Node saved_table) {
    const std::string edition = Table::edition_of(saved_table);
    if (edition == current->edition()) return current;
    std::shared_ptr<const Rules>& rules = made_[{current.get(), edition}];
    if (rules) return rules;
    const std::optional<std::string> sealed = store::find_edition(sql_, edition);
    if (!sealed) throw std::runtime_error("the files that its game was made from are not stored");
    const Node stored = store::unseal(*sealed);
    auto files = decode<Files>(stored);
    const bool names_no_reader = edition == digest(stored.encoded());
    for (File& file : files) file.skips_no_rows = names_no_reader;
    return rules = current->with_files(std::move(files));
  }

 private:
  store::Sql& sql_;
  std::map<std::pair<const Rules*, std::string>, std::shared_ptr<const Rules>> made_;
};

void require_version(const Rules& rules, std::int64_t version) {
  if (version == rules.info().rules_version) return;
  throw std::runtime_error(fmt::format("its journal is for version {} of the rules, and this server has version {}",
                                       version, rules.info().rules_version));
}

void replay(Table& table, std::span<const store::Entry> entries, std::int64_t seq) {
  for (const store::Entry& entry : entries) {
    if (entry.seq != ++seq) throw std::runtime_error(fmt::format("entry {} of its journal is missing", seq));
    const auto input = decode<Input>(store::unseal(entry.sealed_input), Missing::keep_default);
    require_sound(input, table);
    if (const Verdict refusal = table.check(input)) {
      throw std::runtime_error(fmt::format("entry {} of its journal is now refused with {}", seq, refusal->code));
    }
    table.apply(input);
  }
  if (!entries.empty()) require_sound(table.state(), table.info());
}

/// A match finishes under the files that it began with. A world never finishes, so it moves to the current ones.
Recovered recover(store::Sql& sql, const store::StoredRoom& stored, const Catalog& games, Editions& editions) {
  const auto& rules = rules_named(games, stored.snapshot.game);
  if (!stored.entries.empty()) require_version(*rules, stored.snapshot.rules_version);
  const Node saved = Journal::table_in(stored.snapshot);
  const bool moves_on = rules->info().is_world();
  const auto version = static_cast<int>(stored.snapshot.rules_version);
  Table table = version != rules->info().rules_version && rules->has_upgrade()
                    ? Table::upgraded(rules, saved, version)
                    : Table(moves_on && stored.entries.empty() ? rules : editions.of(rules, saved), saved);
  replay(table, stored.entries, stored.snapshot.seq);
  if (moves_on && table.rules() != rules) table = Table(rules, table.save().node());
  // Commands can come before ticks go on, and must not meet a state that does not fit the files.
  if (moves_on && table.state().phase == Phase::playing && Table::edition_of(saved) != rules->edition())
    table.apply({.time = table.state().time, .action = Resume{}});
  table.mark_guests([&sql](Player& who) { mark_if_guest(sql, who); });
  Journal journal(stored, table);
  return {std::move(table), std::move(journal)};
}

}  // namespace

void mark_if_guest(store::Sql& sql, Player& who) { who.guest = !is_bot(who) && !store::is_registered(sql, who.player); }

void recover_rooms(store::Sql& sql, const Catalog& games, const std::function<void(Recovered)>& take) {
  const Rerun rerun;
  Editions editions(sql);
  for (const store::StoredRoom& stored : store::load_rooms(sql)) {
    if (const auto failure = failure_of([&] { take(recover(sql, stored, games, editions)); }))
      set_aside(sql, stored.snapshot.room, *failure);
  }
}

Salvage recover_shards(store::Sql& sql, const Catalog& games, const cluster::Shards& shards) {
  const Rerun rerun;
  Editions editions(sql);
  Salvage salvage;
  for (const store::StoredRoom& stored :
       store::load_rooms(sql, [&](std::string_view room) { return shards[cluster::shard_of(room)]; })) {
    const auto failure = failure_of([&] { salvage.rooms.push_back(recover(sql, stored, games, editions)); });
    if (!failure) continue;
    sql.number("SELECT 1");  // throws if it was the database that failed
    salvage.failures.emplace(stored.snapshot.room, *failure);
  }
  return salvage;
}

void set_aside(store::Sql& sql, const std::string& room, const std::string& failure) {
  log::error({.room = room}, "room {} cannot be restored, and is set aside in the table parlor_set_aside: {}",
             quote(room), quote_failure(failure));
  store::set_aside(sql, room, failure);
}

std::int64_t verify_match(store::Sql& sql, const Catalog& games, std::string_view match_id) {
  const std::optional<store::StoredMatch> match = store::find_match(sql, match_id);
  if (!match) throw std::runtime_error("no finished match has the id " + quote(match_id));
  if (match->rules_version == 0)
    throw std::runtime_error("the match outgrew its recording, or its rules changed midway");
  const auto& rules = rules_named(games, match->game);
  require_version(*rules, match->rules_version);

  const std::vector<store::Entry> entries = store::load_entries(sql, match->journal, 0, INT32_MAX);
  if (entries.empty() || entries.front().seq != 0) throw std::runtime_error("the start of its journal is missing");
  const Rerun rerun;
  const Node saved = store::unseal(entries.front().sealed_input);
  Table table(Editions(sql).of(rules, saved), saved);
  replay(table, std::span(entries).subspan(1), 0);
  if (!ends_as_stored(table, *match)) {
    throw std::runtime_error("run again, the match does not end in the stored state");
  }
  return std::ssize(entries) - 1;
}

}  // namespace parlor::room
