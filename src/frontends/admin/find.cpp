// Finds players among all that are stored. Each query reads a range of an index, so their number does not matter.
#include "base/text.h"
#include "frontends/admin/player_data.h"
#include "services/players/names.h"
#include "services/players/players.h"

namespace parlor::admin {
namespace {

struct FoundPlayer {
  std::string player;
  std::optional<std::string> name{};
  bool guest = true;
  std::optional<std::string> game{};  // These two say which character was found, if one was.
  std::optional<std::string> character{};
};
PARLOR_FIELDS(FoundPlayer, player, name, guest, game, character)

/// It steps through the index from game to game, where DISTINCT could read all of it.
std::vector<std::string> games_with_characters(store::Sql& sql) {
  std::vector<std::string> games;
  for (;;) {
    const std::string last = games.empty() ? "" : games.back();
    const std::vector<std::string> next =
        sql.texts("SELECT game FROM parlor_characters WHERE game > ? ORDER BY game LIMIT 1", {last});
    if (next.empty()) return games;
    games.push_back(next.front());
  }
}

std::vector<FoundPlayer> find_stored(store::Sql& sql, const std::string& search) {
  constexpr auto limit = static_cast<std::int64_t>(max_rows) + 1;
  const std::string first = fold(search);
  const std::string end = end_of_prefix(first);

  std::vector<FoundPlayer> found;
  if (services::players::player_exists(sql, search)) found.push_back({search});
  for (const std::string table : {"parlor_accounts", "parlor_guest_names"}) {
    sql.each("SELECT player FROM " + table + " WHERE name_key >= ? AND name_key < ? ORDER BY name_key LIMIT ?",
             {first, end, limit}, [&](const store::Row& row) { found.push_back({row.text(0)}); });
  }
  for (const std::string& game : games_with_characters(sql)) {
    sql.each(
        "SELECT player, name FROM parlor_characters WHERE game = ? AND name_key >= ? AND name_key < ? "
        "ORDER BY name_key LIMIT ?",
        {game, first, end, limit}, [&](const store::Row& row) {
          found.push_back({.player = row.text(0), .game = game, .character = row.text(1)});
        });
  }

  for (FoundPlayer& row : found) {
    if (const auto account = services::players::find_by_player(sql, row.player)) {
      row.name = account->name;
      row.guest = account->is_guest();
    }
  }
  return found;
}

/// Only its session knows the name of a guest without a token.
void add_signed_in(std::vector<FoundPlayer>& found, const std::vector<PlayerRow>& signed_in) {
  for (const PlayerRow& who : signed_in) {
    const auto is_same = [&](const FoundPlayer& row) { return row.player == who.player && !row.character; };
    const auto same = std::ranges::find_if(found, is_same);
    if (same == found.end()) {
      found.push_back({who.player, who.name, who.guest});
    } else {
      same->name = who.name;
    }
  }
}

/// Otherwise a short name could be hidden for good behind the many that start with it.
std::vector<FoundPlayer> exact_first(const std::vector<FoundPlayer>& found, const std::string& search) {
  const auto is_exact = [&, key = fold(search)](const FoundPlayer& row) {
    return row.player == search || fold(row.character.value_or(row.name.value_or(""))) == key;
  };
  std::vector<FoundPlayer> ordered;
  std::ranges::copy_if(found, std::back_inserter(ordered), is_exact);
  std::ranges::remove_copy_if(found, std::back_inserter(ordered), is_exact);
  return ordered;
}

}  // namespace

void find_players(const LoopParts& parts, Node args, const Done& done) {
  constexpr std::size_t max_characters = 64;
  const std::string search = services::players::trimmed(decode<Search>(args).search);
  if (!is_label(search, max_characters)) throw BadValue("search: expected 1 to 64 printable characters");

  find_signed_in(parts, {search}, done, [parts, search, done](std::vector<PlayerRow> signed_in) {
    const auto find = [search, signed_in = std::move(signed_in)](store::Sql& sql) {
      std::vector<FoundPlayer> found = find_stored(sql, search);
      add_signed_in(found, signed_in);
      return Outcome{.data = page_of("players", exact_first(found, search))};
    };
    parts.db().run(store::Lane::read, find, ending(done));
  });
}

}  // namespace parlor::admin
