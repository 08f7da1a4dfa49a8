#include "base/text.h"
#include "frontends/admin/players.h"
#include "services/auth/credentials.h"
#include "services/player_lock.h"

namespace parlor::admin {
namespace {

struct ResetOrder {
  std::string player;
  std::optional<std::string> password;
  std::string reason;
};
PARLOR_FIELDS(ResetOrder, player, password, reason)

struct PasswordReset {
  static constexpr bool omits_nulls = true;
  std::string name;
  std::optional<std::string> password;  // It is given back only if the server has chosen it.
};
PARLOR_FIELDS(PasswordReset, name, password)

void store_password(const LoopParts& parts, const AuditEntry& entry, const std::string& password_hash,
                    const std::optional<std::string>& chosen, const Done& done) {
  using Found = std::optional<services::players::Account>;
  const auto write = [entry, password_hash](store::Sql& sql) -> Found {
    services::lock_player(sql, entry.player);
    Found account = services::players::find_by_player(sql, entry.player);
    if (!account || account->is_guest()) return std::nullopt;
    services::players::set_password(sql, account->id, password_hash);
    services::players::clear_session(sql, account->id, account->session);  // A crash cannot bring that session back.
    services::audit::add_entry(sql, entry);
    return account;
  };
  const auto end_session = [=](const std::optional<Found>& found) {
    if (!found) return done(Outcome::refusal(store::unavailable()));
    if (!*found) return done(Outcome::refusal({"no_such_account", "no account has that id; a guest has no password"}));
    const Outcome result = Outcome::of(PasswordReset{(*found)->name, chosen});
    expel_account(parts, **found, {"kicked", "kicked: the password has been reset"}, result, done);
  };
  parts.db().run(store::Lane::service, write, later(done, end_session));
}

}  // namespace

void reset_password(const LoopParts& parts, Node args, AuditEntry entry, const Done& done) {
  constexpr std::size_t random_bytes = 12;
  constexpr net::ClientKey operators = 0;
  const auto order = decode<ResetOrder>(args);
  entry.player = order.player;
  entry.reason = required_reason(order.reason);
  const std::string password = order.password ? *order.password : random_text(parts.context.entropy, random_bytes);
  if (const Verdict refusal = services::auth::check_new_password(password)) return done(Outcome::refusal(*refusal));

  const Outcome busy = Outcome::refusal({"unavailable", "too many passwords are being checked; try again"});
  const auto hash = [password, cost = parts.settings.hash_cost] {
    return services::auth::hash_password(password, cost);
  };
  const auto go_on = [=, chosen = order.password ? std::nullopt : std::optional(password)](const std::string& hashed) {
    if (hashed.empty()) return done(busy);
    store_password(parts, entry, hashed, chosen, done);
  };
  if (!parts.context.hashers.run(parts.context.loop, operators, hash, later(done, go_on))) done(busy);
}

}  // namespace parlor::admin
