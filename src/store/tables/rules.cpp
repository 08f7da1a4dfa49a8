#include "store/tables/rules.h"

#include <algorithm>

namespace parlor::store {
namespace {

constexpr std::int64_t max_expired_hashes = 128;
constexpr std::int64_t rows_in_a_step = 200;

// The stored names call a rules hash an "edition".
const Table rules_leases_table{"parlor_edition_leases", {"edition"}, {"kept_until"}};
const Table rules_files_table{"parlor_editions", {"edition"}, {"files"}};

}  // namespace

// The lease is always changed first, so that its row's lock puts the nodes of a cluster in order.
void put_rules_files(Sql& sql, std::string_view hash, std::string_view sealed_files, Millis kept_until) {
  sql.upsert(rules_leases_table, {hash, kept_until});
  sql.flush();
  sql.upsert(rules_files_table, {hash, Blob{sealed_files}});
}

std::optional<std::string> find_rules_files(Sql& sql, std::string_view hash) {
  std::optional<std::string> sealed_files;
  sql.each("SELECT files FROM parlor_editions WHERE edition = ?", {hash},
           [&](const Row& row) { sealed_files = row.text(0); });
  return sealed_files;
}

bool renew_rules_files(Sql& sql, std::string_view hash, Millis kept_until) {
  return sql.run("UPDATE parlor_edition_leases SET kept_until = ? WHERE edition = ?", {kept_until, hash}) > 0;
}

std::vector<std::string> expired_rules_hashes(Sql& sql, Millis now) {
  std::vector<std::string> hashes;
  sql.each("SELECT edition FROM parlor_edition_leases WHERE kept_until < ? ORDER BY kept_until LIMIT ?",
           {now, max_expired_hashes}, [&](const Row& row) { hashes.push_back(row.text(0)); });
  return hashes;
}

void delete_expired_rules_files(Sql& sql, std::string_view hash, Millis now) {
  if (sql.run("DELETE FROM parlor_edition_leases WHERE edition = ? AND kept_until < ?", {hash, now}) > 0)
    sql.run("DELETE FROM parlor_editions WHERE edition = ?", {hash});
}

void RulesSearch::step(Sql& sql) {
  std::int64_t rows = 0;
  if (stage_ == Stage::rooms) {
    const std::string after = after_room_;
    sql.each("SELECT room, snapshot FROM parlor_rooms WHERE room > ? ORDER BY room LIMIT ?", {after, rows_in_a_step},
             [&](const Row& row) {
               ++rows;
               after_room_ = row.text(0);
               look_in(row.bytes(1));
             });
    if (rows == rows_in_a_step) return;
    sql.each("SELECT snapshot FROM parlor_set_aside", {}, [&](const Row& row) { look_in(row.bytes(0)); });
    stage_ = Stage::matches;
  } else {
    sql.each(
        "SELECT m.journal, j.input FROM parlor_matches m LEFT JOIN parlor_journal j "
        "ON j.journal = m.journal AND j.seq = 0 WHERE m.journal < ? ORDER BY m.journal DESC LIMIT ?",
        {before_journal_, rows_in_a_step}, [&](const Row& row) {
          ++rows;
          before_journal_ = row.integer(0);
          look_in(row.bytes(1));
        });
    if (rows < rows_in_a_step) stage_ = Stage::done;
  }
}

/// It looks for the hash among the bytes, since a room may have been set aside for being unreadable.
void RulesSearch::look_in(std::string_view sealed_state) {
  const auto is_absent = [&](const std::string& hash) { return sealed_state.find(hash) == std::string_view::npos; };
  const auto found = std::ranges::partition(unused_, is_absent);
  used_.insert(used_.end(), found.begin(), found.end());
  unused_.erase(found.begin(), found.end());
}

}  // namespace parlor::store
