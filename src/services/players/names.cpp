#include "services/players/names.h"

#include <fmt/core.h>

#include <algorithm>
#include <boost/algorithm/string.hpp>

#include "base/names.h"
#include "base/text.h"
#include "protocol/refusals.h"

namespace parlor::services::players {
namespace {

const store::Table name_keys_table{"parlor_name_keys", {"scope", "look", "name_key"}, {"player"}};

}  // namespace

std::string trimmed(const std::string& name) { return boost::trim_copy_if(name, boost::is_any_of(" ")); }

Verdict check_name(const std::string& name) {
  constexpr std::size_t max_key_bytes = 255;  // One ligature can unfold into eighteen letters.
  if (is_label(name, max_name_characters) && fold(name).size() <= max_key_bytes) return {};
  return bad_argument("name: expected 1 to 32 printable characters");
}

void lock_name(store::Sql& sql, std::string_view scope, const std::string& name) {
  sql.lock(fmt::format("name {} {}", scope, fold(name)));
  for (const std::string& look : name_keys(name)) sql.lock(fmt::format("look {} {}", scope, look));
}

bool is_name_taken(store::Sql& sql, std::string_view scope, const std::string& name) {
  return std::ranges::any_of(name_keys(name), [&](const std::string& look) {
    return sql.number("SELECT 1 FROM parlor_name_keys WHERE scope = ? AND look = ? LIMIT 1", {scope, look}).has_value();
  });
}

void take_name(store::Sql& sql, std::string_view scope, const std::string& name, std::string_view player) {
  for (const std::string& look : name_keys(name)) sql.upsert(name_keys_table, {scope, look, fold(name), player});
}

void free_name(store::Sql& sql, std::string_view scope, const std::string& name, std::string_view player) {
  sql.run("DELETE FROM parlor_name_keys WHERE player = ? AND scope = ? AND name_key = ?", {player, scope, fold(name)});
}

}  // namespace parlor::services::players
