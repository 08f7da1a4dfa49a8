#include "session/authenticator.h"

#include "account/bans.h"
#include "base/text.h"
#include "session/sessions.h"
#include "store/player_tables.h"

namespace parlor::session {
namespace {

using account::Account;
using store::Sql;
using Self = std::optional<Identity>;

constexpr std::size_t saved_token_bytes = 32;

Refusal bad_credentials() { return {"bad_credentials", "wrong name, password or token"}; }
Refusal throttled() { return {"throttled", "too many attempts; wait a minute"}; }
Refusal overloaded() { return {"busy", "too many are signing in at once; try again"}; }

struct IssuedToken {
  std::string token;
  Millis expires_at;
};
PARLOR_FIELDS(IssuedToken, token, expires_at)

std::int64_t row_id(const Session& session) { return static_cast<std::int64_t>(session.id()); }

Verdict check_has_account(const Session& session) {
  if (session.identity() && !session.identity()->who.guest) return {};
  return Refusal{"no_account", "log in to an account first"};
}

void sign_out(Sql& sql, Self& self, std::int64_t session) {
  if (self && self->account) account::clear_session(sql, *self->account, session);
  self.reset();
}

Outcome sign_in(Sql& sql, Self& self, std::int64_t session, const Account& account, std::string token_hash = {}) {
  sign_out(sql, self, session);
  account::set_session(sql, account.id, session);
  self = {{account.player, account.name, account.is_guest()}, account.id, std::move(token_hash)};
  return Outcome::of(self->who);
}

/// The account, unless its password has changed since it was verified.
std::optional<Account> unchanged(Sql& sql, const Account& verified) {
  std::optional<Account> now = account::find_by_id(sql, verified.id);
  return now && now->password_hash == verified.password_hash ? now : std::nullopt;
}

/// Logs in, ends the account's earlier session, and takes its place in its room. That session knows the place best, as
/// it may be entering one right now; but it knows none if it had only just logged in itself, or if a crash came
/// between.
void take_over(Session& session, std::function<std::optional<Account>(Sql&)> find, std::string token_hash = {}) {
  struct Earlier {
    room::SessionAddress session;
    std::optional<std::string> place;
  };
  const auto earlier = std::make_shared<Earlier>();
  session.transact(
      [find = std::move(find), token_hash = std::move(token_hash), earlier, id = row_id(session),
       now = session.home().loop().unix_time()](Sql& sql, Self& self) {
        const std::optional<Account> account = find(sql);
        *earlier = {};
        if (!account) return Outcome::refusal(bad_credentials());
        if (const Verdict ban = account::check_not_banned(sql, account->player)) return Outcome::refusal(*ban);
        if (account->session != id) earlier->session.member = account->session;
        if (const auto epoch = store::find_session_epoch(sql, account->session))
          earlier->session.node = static_cast<cluster::NodeId>(epoch->node);
        earlier->place = store::find_place(sql, account->player);
        store::note_activity(sql, account->player, now);
        return sign_in(sql, self, id, *account, token_hash);
      },
      [&session, earlier](const Outcome& outcome) {
        if (!outcome.refused) session.home().tell_missed_results(session);
        const auto reclaim = [&session, earlier, outcome](const std::optional<std::string>& known) {
          const std::optional<std::string>& room = known ? known : earlier->place;
          room ? session.reclaim_place(*room, outcome) : session.finish(outcome);
        };
        earlier->session.member == 0 ? reclaim(std::nullopt) : session.succeed(earlier->session, reclaim);
      });
}

}  // namespace

bool Authenticator::admit_attempt(Session& session) {
  if (!session.spend(&Quotas::logins)) return false;
  const Origin origin = session.origin();
  if (!origin || by_address_.charge(*origin, session.home().loop().now())) return true;
  return session.refuse(throttled()), false;
}

void Authenticator::hash(Session& session, const std::string& password, std::function<void(const std::string&)> then) {
  const bool accepted = hashers_.run(
      session.home().loop(), session.client_key(),
      [password, cost = settings_.hash_cost] { return account::hash_password(password, cost); },
      [&session, then = std::move(then)](const std::string& hash) {
        hash.empty() ? session.refuse(overloaded()) : then(hash);
      });
  if (!accepted) session.refuse(overloaded());
}

void Authenticator::verify(Session& session, Find find, const std::string& password, WithAccount then) {
  if (!admit_attempt(session)) return;
  const Origin origin = session.origin();
  const auto found = std::make_shared<std::optional<Account>>();
  const auto check = [this, &session, origin, password, found, then = std::move(then)](bool was_read) {
    if (!was_read && origin) by_address_.refund(*origin);
    if (!was_read) return session.refuse(store::unavailable());
    if (!*found) return session.refuse(bad_credentials());  // no decoy hash: auth.register tells who exists anyway
    // Whoever is logged in has a budget apart, so that a stranger's guesses cannot stop a change of password.
    const bool is_own = session.identity() && session.identity()->account == (*found)->id;
    const std::string budget = (is_own ? "own " : "") + (*found)->player;
    const auto attempt = origin ? guesses_.begin(budget, *origin, session.home().loop().now()) : std::nullopt;
    if (origin && !attempt) return session.refuse(throttled());
    const auto refund = [this, attempt] {
      if (!attempt) return;
      by_address_.refund(attempt->address);
      guesses_.refund(*attempt);
    };

    const bool accepted = hashers_.run(
        session.home().loop(), session.client_key(),
        [found, password] { return account::password_matches((*found)->password_hash, password); },
        [&session, found, refund, then](bool matches) {
          if (!matches) return session.refuse(bad_credentials());
          refund();
          then(**found);
        });
    if (accepted) return;
    refund();
    session.refuse(overloaded());
  };
  session.home().db().read([found, find = std::move(find)](Sql& sql) { *found = find(sql); }, check);
}

void Authenticator::verify_own(Session& session, const std::string& password, WithAccount then) {
  if (const Verdict refusal = check_has_account(session)) return session.refuse(*refusal);
  const auto find = [id = *session.identity()->account](Sql& sql) { return account::find_by_id(sql, id); };
  verify(session, find, password, std::move(then));
}

void Authenticator::sign_up(Session& session, const std::string& given_name, const std::string& password,
                            const SignUpPolicy& policy) {
  const std::string name = account::trimmed(given_name);
  const bool is_guest = policy.logs_in && session.identity() && session.identity()->who.guest;
  for (const Verdict& refusal :
       {account::check_name(name), account::check_new_password(password, policy.min_password_characters),
        is_guest ? Verdict() : session.check_unengaged()}) {
    if (refusal) return session.refuse(*refusal);
  }
  if (!admit_attempt(session)) return;

  const std::string player = is_guest ? session.identity()->who.player : session.home().new_player_id();
  hash(session, password, [&session, name, player, policy](const std::string& hash) {
    session.transact([=, id = row_id(session), room = session.room(), now = session.home().loop().unix_time()](
                         Sql& sql, Self& self) {
      if (account::is_name_taken(sql, name))
        return Outcome::refusal({"name_taken", "an account has that name, or one that looks like it"});
      if (const Verdict ban = account::check_not_banned(sql, player)) return Outcome::refusal(*ban);
      const Account created = account::create(sql, player, name, hash, now);
      if (room) store::note_place(sql, player, *room);
      return policy.logs_in ? sign_in(sql, self, id, created) : Outcome();
    });
  });
}

void Authenticator::log_in(Session& session, const std::string& given_name, const std::string& password) {
  if (const Verdict refusal = session.check_unengaged()) return session.refuse(*refusal);
  const std::string name = account::trimmed(given_name);
  if (!is_line(name, account::max_name_characters)) return session.refuse(bad_credentials());
  verify(
      session, [name](Sql& sql) { return account::find_by_name(sql, name); }, password,
      [&session](const Account& verified) {
        take_over(session, [verified](Sql& sql) { return unchanged(sql, verified); });
      });
}

void Authenticator::log_in_with_token(Session& session, std::string_view token) {
  if (const Verdict refusal = session.check_unengaged()) return session.refuse(*refusal);
  if (!session.spend(&Quotas::logins)) return;
  const std::string hash = account::hash_token(token);
  take_over(
      session,
      [hash, now = session.home().loop().unix_time()](Sql& sql) { return account::find_by_token(sql, hash, now); },
      hash);
}

void Authenticator::issue_token(Session& session) {
  // A guest's token is deleted with the guest. Its own date only orders it among the others.
  constexpr Millis never_ms = Millis{1} << 50;
  if (!session.identity()) return session.refuse({"no_account", "sign in first"});
  const bool is_guest = session.identity()->who.guest;
  const Millis now = session.home().loop().unix_time();
  const IssuedToken issued{random_text(session.home().entropy(), saved_token_bytes),
                           now + (is_guest ? settings_.guest_lifetime_ms : settings_.token_lifetime_ms)};
  session.transact([=, id = row_id(session), room = session.room()](Sql& sql, Self& self) {
    const std::string& player = self->who.player;
    if (const Verdict ban = account::check_not_banned(sql, player)) return Outcome::refusal(*ban);
    if (!self->account) {
      self->account = account::provide_for_guest(sql, player, self->who.name, now).id;
      account::set_session(sql, *self->account, id);
      if (room) store::note_place(sql, player, *room);
    }
    account::revoke_token(sql, std::exchange(self->token_hash, account::hash_token(issued.token)));
    account::add_token(sql, *self->account, self->token_hash, is_guest ? now + never_ms : issued.expires_at);
    return Outcome{.secret = true, .data = encode(issued)};
  });
}

void Authenticator::log_out(Session& session, bool everywhere) {
  if (const Verdict refusal = session.check_unengaged()) return session.refuse(*refusal);
  session.transact([everywhere, id = row_id(session)](Sql& sql, Self& self) {
    if (self && self->account) {
      everywhere ? account::revoke_tokens(sql, *self->account) : account::revoke_token(sql, self->token_hash);
    }
    sign_out(sql, self, id);
    return Outcome{};
  });
}

void Authenticator::change_password(Session& session, const std::string& password, const std::string& new_password) {
  if (const Verdict refusal = account::check_new_password(new_password)) return session.refuse(*refusal);
  verify_own(session, password, [this, &session, new_password](const Account& verified) {
    hash(session, new_password, [&session, verified](const std::string& hash) {
      session.transact([verified, hash](Sql& sql, Self&) {
        if (!unchanged(sql, verified)) return Outcome::refusal(bad_credentials());
        account::set_password(sql, verified.id, hash);
        return Outcome{};
      });
    });
  });
}

void Authenticator::delete_account(Session& session, const std::string& password) {
  if (const Verdict refusal = session.check_unengaged()) return session.refuse(*refusal);
  verify_own(session, password, [&session](const Account& verified) {
    session.transact([verified, now = session.home().loop().unix_time()](Sql& sql, Self& self) {
      if (!unchanged(sql, verified)) return Outcome::refusal(bad_credentials());
      store::delete_player_data(sql, verified.player);
      store::note_deletion(sql, verified.player, now);
      self.reset();
      return Outcome{};
    });
  });
}

}  // namespace parlor::session
