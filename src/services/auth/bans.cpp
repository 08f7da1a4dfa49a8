#include "services/auth/bans.h"

#include "base/text.h"

namespace parlor::services::auth {

namespace {

const store::Table bans_table{"parlor_bans", {"player"}, {"reason", "banned_at"}};

}  // namespace

void add_ban(store::Sql& sql, const players::Account& account, std::string_view reason, Millis now) {
  sql.upsert(bans_table, {account.player, reason, now});
  players::clear_session(sql, account.id, account.session);
}

bool lift_ban(store::Sql& sql, std::string_view player) {
  return sql.run("DELETE FROM parlor_bans WHERE player = ?", {player}) > 0;
}

std::vector<Ban> find_bans(store::Sql& sql, const std::string& part, std::int64_t limit) {
  std::vector<Ban> bans;
  sql.each(
      "SELECT player, name, reason, banned_at, password_hash = '' FROM parlor_bans JOIN parlor_accounts USING (player) "
      "WHERE INSTR(name_key, ?) > 0 OR INSTR(LOWER(name), ?) > 0 OR INSTR(player, ?) > 0 ORDER BY banned_at DESC LIMIT "
      "?",
      {fold(part), fold(part), part, limit}, [&](const store::Row& row) {
        bans.push_back({row.text(0), row.text(1), row.text(2), row.integer(3), row.integer(4) != 0});
      });
  return bans;
}

Refusal banned(std::string_view reason) {
  return {"banned", "this player is banned" + (reason.empty() ? "" : ": " + std::string(reason))};
}

Verdict check_not_banned(store::Sql& sql, std::string_view player) {
  Verdict refusal;
  sql.each("SELECT reason FROM parlor_bans WHERE player = ?", {player},
           [&](const store::Row& row) { refusal = banned(row.bytes(0)); });
  return refusal;
}

}  // namespace parlor::services::auth
