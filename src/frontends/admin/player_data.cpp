#include "frontends/admin/player_data.h"

#include "base/text.h"
#include "protocol/refusals.h"
#include "store/sealed.h"

namespace parlor::admin {
namespace {

std::vector<CharacterRow> characters_of(store::Sql& sql, const std::string& player) {
  std::vector<CharacterRow> rows;
  for (const std::string& game :
       sql.texts("SELECT DISTINCT game FROM parlor_characters WHERE player = ? ORDER BY game", {player})) {
    for (const auto& character : services::characters::list_characters(sql, player, game).characters)
      rows.push_back({character, game});
  }
  return rows;
}

std::vector<SeatRow> seats_of(store::Sql& sql, const std::string& player) {
  std::vector<SeatRow> rows;
  for (const store::Task& stay : store::find_stays(sql, player, store::TaskKind::exit)) {
    if (rows.size() == max_rows) break;
    rows.push_back(
        {stay.name, stay.room, stay.created_at, stay.due_at.has_value(), Data(store::unseal(stay.sealed_data))});
  }
  return rows;
}

/// A guest without a token has a stored name only on a leaderboard.
std::optional<std::string> guest_name_of(store::Sql& sql, const std::string& player) {
  const std::vector<std::string> names = sql.texts("SELECT name FROM parlor_ratings WHERE player = ?", {player});
  return names.empty() ? std::nullopt : std::optional(names.front());
}

Data text_or_bytes(std::string_view value) {
  std::string encoded;
  Writer out(encoded);
  store::write_text_or_bytes(out, value);
  return Data(std::move(encoded));
}

}  // namespace

PlayerDetails details_of(store::Sql& sql, const std::string& player, const std::optional<PlayerRow>& session) {
  using services::history::Profile;
  const OrRefusal<Profile> profile =
      services::history::find_profile(sql, player, session ? session->name : guest_name_of(sql, player));
  const auto* known = std::get_if<Profile>(&profile);
  PlayerDetails details{known ? *known : Profile{player, std::nullopt}};
  if (session) {
    details.signed_in = true;
    details.online = session->online;
    details.room = session->room;
  }
  details.created_at = sql.number("SELECT created_at FROM parlor_accounts WHERE player = ?", {player});
  details.active_at = sql.number("SELECT active_at FROM parlor_guests WHERE player = ?", {player});
  sql.each("SELECT reason, banned_at FROM parlor_bans WHERE player = ?", {player},
           [&](const store::Row& row) { details.ban = {row.text(0), row.integer(1)}; });
  details.characters = characters_of(sql, player);
  details.seats = seats_of(sql, player);
  return details;
}

std::vector<services::saves::SaveSlot> saves_of(store::Sql& sql, const std::string& player) {
  std::vector<services::saves::SaveSlot> saves;
  for (const services::saves::SlotVersion& stored : services::saves::list_saves(sql, player).slots)
    saves.push_back(services::saves::get_save(sql, player, stored.slot));
  return saves;
}

std::string record_name_in(const Data& name) {
  const Node given = name.node();
  if (given.kind() != Kind::text && given.kind() != Kind::bytes) throw BadValue("a record's name is a string");
  return std::string(given.kind() == Kind::text ? given.text() : given.bytes());
}

OrRefusal<RecordPage> records_of(store::Sql& sql, const std::string& owner, const RecordQuery& query) {
  constexpr int default_limit = 20;
  constexpr std::size_t page_bytes = 256 << 10;
  const int limit = query.limit.value_or(default_limit);
  if (limit < 1 || std::cmp_greater(limit, max_rows)) return bad_argument("limit: expected 1 to 100");

  const std::optional<std::string> after = query.after ? std::optional(record_name_in(*query.after)) : std::nullopt;
  RecordPage page;
  std::size_t bytes = 0;
  const auto add = [&](const store::Row& row) {
    if (row.bytes(0) == after) return;
    if (std::ssize(page.records) == limit || bytes >= page_bytes) {
      page.next = page.records.back().name;
      return;
    }
    const Data record(store::unseal(row.bytes(1)));
    page.records.push_back({text_or_bytes(row.bytes(0)), record, version_of(record)});
    bytes += record.size();
  };
  // The range begins with the record `after` itself, because the first page must be able to have the name "".
  const std::string first = std::max(query.prefix.value_or(""), after.value_or(""));
  const std::string select = "SELECT name, data FROM parlor_records WHERE player = ? AND name >= ?";
  if (query.prefix) {
    sql.each(select + " AND name < ? ORDER BY name LIMIT ?", {owner, first, end_of_prefix(*query.prefix), limit + 2},
             add);
  } else {
    sql.each(select + " ORDER BY name LIMIT ?", {owner, first, limit + 2}, add);
  }
  return page;
}

std::string version_of(const Data& record) { return record == Data() ? "" : digest(record.encoded()); }

}  // namespace parlor::admin
