#include "services/players/tokens.h"

namespace parlor::services::players {

std::optional<Account> find_by_token(store::Sql& sql, std::string_view token_hash, Millis now) {
  const auto account =
      sql.number("SELECT account FROM parlor_tokens WHERE hash = ? AND expires_at > ?", {token_hash, now});
  return account ? find_by_id(sql, *account) : std::nullopt;
}

void add_token(store::Sql& sql, std::int64_t account, std::string_view token_hash, Millis expires_at) {
  const std::vector<std::string> surplus = sql.texts(
      "SELECT hash FROM parlor_tokens WHERE account = ? ORDER BY expires_at DESC LIMIT 100 OFFSET 15", {account});
  for (const std::string& hash : surplus) revoke_token(sql, hash);
  sql.run("INSERT INTO parlor_tokens (hash, account, expires_at) VALUES (?, ?, ?)", {token_hash, account, expires_at});
}

void revoke_token(store::Sql& sql, std::string_view token_hash) {
  sql.run("DELETE FROM parlor_tokens WHERE hash = ?", {token_hash});
}

void revoke_tokens(store::Sql& sql, std::int64_t account) {
  sql.run("DELETE FROM parlor_tokens WHERE account = ?", {account});
}

bool delete_expired_tokens(store::Sql& sql, Millis now) {
  const std::vector<std::string> expired =
      sql.texts("SELECT hash FROM parlor_tokens WHERE expires_at < ? LIMIT 100", {now});
  for (const std::string& hash : expired) revoke_token(sql, hash);
  return !expired.empty();
}

}  // namespace parlor::services::players
