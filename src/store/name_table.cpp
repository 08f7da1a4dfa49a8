#include "store/name_table.h"

#include <algorithm>
#include <vector>

#include "base/names.h"
#include "base/text.h"

namespace parlor::store {

bool is_name_taken(Sql& sql, std::string_view scope, const std::string& name) {
  return std::ranges::any_of(name_keys(name), [&](const std::string& look) {
    return sql.number("SELECT 1 FROM parlor_name_keys WHERE scope = ? AND look = ? LIMIT 1", {scope, look}).has_value();
  });
}

void take_name(Sql& sql, std::string_view scope, const std::string& name, std::string_view player) {
  for (const std::string& look : name_keys(name)) {
    sql.put("REPLACE INTO parlor_name_keys (scope, name_key, look, player) VALUES (?, ?, ?, ?)",
            {scope, fold(name), look, player});
  }
}

void free_name(Sql& sql, std::string_view scope, const std::string& name, std::string_view player) {
  sql.run("DELETE FROM parlor_name_keys WHERE player = ? AND scope = ? AND name_key = ?", {player, scope, fold(name)});
}

void add_keys_of_all_names(Sql& sql) {
  struct Name {
    std::string scope;
    std::string name;
    std::string player;
  };
  std::vector<Name> names;
  sql.each("SELECT name, player FROM parlor_accounts", {},
           [&](const Row& row) { names.push_back({std::string(account_names), row.text(0), row.text(1)}); });
  sql.each("SELECT game, name, player FROM parlor_characters", {},
           [&](const Row& row) { names.push_back({row.text(0), row.text(1), row.text(2)}); });
  for (const auto& [scope, name, player] : names) take_name(sql, scope, name, player);
}

}  // namespace parlor::store
