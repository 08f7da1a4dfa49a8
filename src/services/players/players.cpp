#include "services/players/players.h"

#include "base/text.h"
#include "match/room_data.h"
#include "services/player_lock.h"

namespace parlor::services::players {
namespace {

const store::Table guests_table{"parlor_guests", {"player"}, {"active_at"}};
const store::Table deleted_table{"parlor_deleted", {"player"}, {"deleted_at"}};

}  // namespace

std::string new_player_id(Random& entropy) {
  constexpr std::size_t bytes = 9;
  return random_text(entropy, bytes);
}

bool is_registered(store::Sql& sql, std::string_view player) {
  return sql.number("SELECT id FROM parlor_accounts WHERE player = ? AND password_hash <> ''", {player}).has_value();
}

std::optional<Millis> find_last_activity(store::Sql& sql, std::string_view guest) {
  return sql.number("SELECT active_at FROM parlor_guests WHERE player = ?", {guest});
}

bool player_exists(store::Sql& sql, std::string_view player) {
  return find_last_activity(sql, player) || is_registered(sql, player);
}

void mark_if_guest(store::Sql& sql, Player& who) {
  who.guest = !match::is_bot(who.player) && !is_registered(sql, who.player);
}

void add_guest(store::Sql& sql, std::string_view player, Millis now) { sql.upsert(guests_table, {player, now}); }

void note_activity(store::Sql& sql, std::string_view player, Millis now) {
  lock_player(sql, player);
  bool is_guest = false;
  sql.read_unlocked([&](store::Sql& reader) { is_guest = !is_registered(reader, player); });
  if (is_guest) add_guest(sql, player, now);
}

void note_deletion(store::Sql& sql, std::string_view player, Millis now) { sql.upsert(deleted_table, {player, now}); }

bool was_deleted(store::Sql& sql, std::string_view player) {
  return sql.number("SELECT deleted_at FROM parlor_deleted WHERE player = ?", {player}).has_value();
}

}  // namespace parlor::services::players
