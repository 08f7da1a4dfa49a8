#include "services/auth/authenticator.h"

#include "base/text.h"
#include "services/auth/bans.h"
#include "services/players/names.h"
#include "services/players/players.h"
#include "services/players/tokens.h"

namespace parlor::services::auth {
namespace {

using players::Account;
using store::Sql;

Refusal throttled() { return {"throttled", "too many attempts; wait a minute"}; }
Refusal overloaded() { return {"busy", "too many are signing in at once; try again"}; }

/// Returns the account, unless its password has changed since it was verified.
std::optional<Account> find_unchanged(Sql& sql, const Account& verified) {
  std::optional<Account> now = players::find_by_id(sql, verified.id);
  return now && now->password_hash == verified.password_hash ? now : std::nullopt;
}

}  // namespace

Authenticator::Authenticator(const Registry& registry)
    : registry_(registry),
      new_guests_(registry.settings.quotas.guests, "new guests"),
      logins_(registry.settings.quotas.logins, "logins") {}

void Authenticator::sign_in_as_guest(Call<Player> call, const GuestArgs& args) {
  const Self& self = call.session.identity();
  if (const Verdict refusal = check_not_in_room_or_queue(call.session)) return call.refuse(*refusal);
  if (self && !self->who.guest) return call.refuse({"already_logged_in", "log out first"});
  if (const Verdict refusal = args.name ? players::check_name(*args.name) : Verdict()) return call.refuse(*refusal);
  if (self && args.name) return rename_guest(call, *args.name);
  if (self) return call.reply(self->who);
  if (const Verdict refusal = new_guests_.charge(call)) return call.refuse(*refusal);

  const std::string player = players::new_player_id(call.context.entropy);
  const std::string name = args.name.value_or("Guest " + std::to_string(1000 + call.context.entropy.below(9000)));
  call.session.sign_in_first({{player, name, true}},
                             [player, now = call.unix_time()](Sql& sql) { players::add_guest(sql, player, now); });
}

void Authenticator::rename_guest(const Request& request, const std::string& name) const {
  session::Identity renamed = *request.session.identity();
  renamed.who.name = name;
  if (!request.session.can_resume()) {  // Such a guest cannot come back, so its name is not stored.
    request.session.set_identity(renamed);
    return request.session.finish(Outcome::of(renamed.who));
  }
  const auto rename = [this, renamed, now = request.unix_time()](Sql& sql, Self& self) {
    self = renamed;
    players::note_activity(sql, renamed.who.player, now);
    players::set_name(sql, renamed.who.player, renamed.who.name);
    registry_.rename_player(sql, renamed.who);
    return Outcome::of(renamed.who);
  };
  // A result that is still in the outbox has the old name.
  request.read(
      Request::Sees::results, [](Sql&) { return NoResult(); },
      [request, rename](NoResult) { request.session.transact(store::Lane::service, rename); });
}

void Authenticator::sign_up_with_policy(const Request& request, const Credentials& args, const SignUpPolicy& policy) {
  session::Session& session = request.session;
  const std::string name = players::trimmed(args.name);
  const bool keeps_guest = policy.logs_in && session.identity() && session.identity()->who.guest;
  if (const Verdict refusal = players::check_name(name)) return request.refuse(*refusal);
  if (const Verdict refusal = check_new_password(args.password, policy.min_password_characters))
    return request.refuse(*refusal);
  if (const Verdict refusal = keeps_guest ? Verdict() : check_not_in_room_or_queue(session))
    return request.refuse(*refusal);
  if (const Verdict refusal = admit_attempt(request)) return request.refuse(*refusal);

  const std::string player = keeps_guest ? request.who().player : players::new_player_id(request.context.entropy);
  hash(request, args.password, [this, request, name, player, policy](const std::string& password_hash) {
    const auto create = [=, this, id = request.session.id(), room = request.session.room(), now = request.unix_time()](
                            Sql& sql, Self& self) {
      lock_player(sql, player);
      players::lock_name(sql, players::account_names, name);
      if (players::find_by_name(sql, name) || players::is_name_taken(sql, players::account_names, name))
        return Outcome::refusal({"name_taken", "an account has that name, or one that looks like it"});
      if (const Verdict ban = check_not_banned(sql, player)) return Outcome::refusal(*ban);
      const Account created = players::register_player(sql, player, name, password_hash, now);
      registry_.rename_player(sql, {player, name});
      if (room) store::note_place(sql, player, *room);
      if (!policy.logs_in) return Outcome();
      return sign_in(sql, self, id, created);
    };
    request.session.transact(store::Lane::service, create);
  });
}

void Authenticator::log_in(Call<Player> call, const Credentials& args) {
  if (const Verdict refusal = check_not_in_room_or_queue(call.session)) return call.refuse(*refusal);
  const std::string name = players::trimmed(args.name);
  if (!is_line(name, players::max_name_characters)) return call.refuse(bad_credentials());
  const auto find = [name](Sql& sql) { return players::find_by_name(sql, name); };
  verify(call, find, args.password, [call](const Account& verified) {
    take_account_over(call, [verified](Sql& sql) { return find_unchanged(sql, verified); });
  });
}

void Authenticator::log_in_with_token(Call<Player> call, const TokenArgs& args) {
  if (const Verdict refusal = check_not_in_room_or_queue(call.session)) return call.refuse(*refusal);
  if (const Verdict refusal = logins_.charge(call)) return call.refuse(*refusal);
  const std::string token_hash = hash_token(args.token);
  const auto find = [token_hash, now = call.unix_time()](Sql& sql) {
    return players::find_by_token(sql, token_hash, now);
  };
  take_account_over(call, find, token_hash);
}

void Authenticator::issue_token(Call<LoginToken> call, const NoArgs& /*args*/) {
  constexpr std::size_t token_bytes = 32;
  // A guest's token is deleted with the guest. Its own date only orders it among the others.
  constexpr Millis never_ms = Millis{1} << 50;
  if (!call.session.identity()) return call.refuse({"no_account", "sign in first"});

  const bool is_guest = call.who().guest;
  const Millis now = call.unix_time();
  const Millis lifetime_ms = is_guest ? registry_.settings.retention_ms : registry_.settings.token_lifetime_ms;
  const LoginToken issued{random_text(call.context.entropy, token_bytes), now + lifetime_ms};
  const auto store_token = [=, id = static_cast<std::int64_t>(call.session.id()), room = call.session.room()](
                               Sql& sql, Self& self) {
    const std::string& player = self->who.player;
    lock_player(sql, player);
    if (const Verdict ban = check_not_banned(sql, player)) return Outcome::refusal(*ban);
    if (!self->account) {
      self->account = players::provide_for_guest(sql, player, self->who.name, now).id;
      players::set_session(sql, *self->account, id);
      if (room) store::note_place(sql, player, *room);
    }
    players::revoke_token(sql, self->token_hash);
    self->token_hash = hash_token(issued.token);
    players::add_token(sql, *self->account, self->token_hash, is_guest ? now + never_ms : issued.expires_at);
    return Outcome{.secret = true, .data = encode(issued)};
  };
  call.session.transact(store::Lane::service, store_token);
}

void Authenticator::log_out(Call<NoResult> call, const LogoutArgs& args) {
  if (const Verdict refusal = check_not_in_room_or_queue(call.session)) return call.refuse(*refusal);
  call.session.transact(store::Lane::service,
                        [everywhere = args.everywhere == true, id = call.session.id()](Sql& sql, Self& self) {
                          if (self && self->account) {
                            lock_player(sql, self->who.player);
                            players::revoke_token(sql, self->token_hash);
                            if (everywhere) players::revoke_tokens(sql, *self->account);
                          }
                          sign_out(sql, self, id);
                          return Outcome();
                        });
}

void Authenticator::change_password(Call<NoResult> call, const ChangePasswordArgs& args) {
  if (const Verdict refusal = check_new_password(args.new_password)) return call.refuse(*refusal);
  verify_own(call, args.password, [this, call, new_password = args.new_password](const Account& verified) {
    hash(call, new_password, [call, verified](const std::string& password_hash) {
      call.transact([verified, password_hash](Sql& sql) -> OrRefusal<NoResult> {
        if (!find_unchanged(sql, verified)) return bad_credentials();
        players::set_password(sql, verified.id, password_hash);
        return NoResult();
      });
    });
  });
}

void Authenticator::delete_account(Call<NoResult> call, const DeleteAccountArgs& args) {
  if (const Verdict refusal = check_not_in_room_or_queue(call.session)) return call.refuse(*refusal);
  verify_own(call, args.password, [this, call](const Account& verified) {
    call.session.transact(store::Lane::service, [this, verified, now = call.unix_time()](Sql& sql, Self& self) {
      lock_player_and_records(sql, verified.player);
      if (!find_unchanged(sql, verified)) return Outcome::refusal(bad_credentials());
      registry_.delete_player(sql, verified.player);
      players::note_deletion(sql, verified.player, now);
      self.reset();
      return Outcome();
    });
  });
}

Verdict Authenticator::admit_attempt(const Request& request) {
  if (Verdict refusal = logins_.charge(request)) return refusal;
  const std::optional<std::string> address = request.session.client_address().name();
  if (address && !attempts_by_address_.charge(*address, request.context.loop.now())) return throttled();
  return {};
}

void Authenticator::hash(const Request& request, const std::string& password,
                         std::function<void(const std::string&)> then) const {
  const auto work = [password, cost = registry_.settings.hash_cost] { return hash_password(password, cost); };
  const auto go_on = [request, then = std::move(then)](const std::string& password_hash) {
    if (password_hash.empty()) return request.refuse(overloaded());
    then(password_hash);
  };
  if (!request.context.hashers.run(request.context.loop, request.session.client_address().key(), work,
                                   request.later(go_on)))
    request.refuse(overloaded());
}

void Authenticator::verify_own(const Request& request, const std::string& password, WithAccount then) {
  const Self& self = request.session.identity();
  if (!self || self->who.guest) return request.refuse({"no_account", "log in to an account first"});
  verify(request, [id = *self->account](Sql& sql) { return players::find_by_id(sql, id); }, password, std::move(then));
}

void Authenticator::verify(const Request& request, FindAccount find, const std::string& password, WithAccount then) {
  if (const Verdict refusal = admit_attempt(request)) return request.refuse(*refusal);
  const auto go_on = [this, request, password, address = request.session.client_address().name(),
                      then = std::move(then)](const std::optional<std::optional<Account>>& found) {
    if (!found) {
      if (address) attempts_by_address_.refund(*address);
      return request.refuse(store::unavailable());
    }
    // No time is spent on a missing account, since auth.register tells who exists anyway.
    if (!*found) return request.refuse(bad_credentials());
    compare_password(request, address, **found, password, then);
  };
  request.context.db.run(store::Lane::read, std::move(find), request.later(go_on));
}

void Authenticator::compare_password(const Request& request, const std::optional<std::string>& address,
                                     const Account& account, const std::string& password, const WithAccount& then) {
  // Whoever is logged in has a budget apart, so that a stranger's guesses cannot stop a change of password.
  const Self& self = request.session.identity();
  const std::string budget = (self && self->account == account.id ? "own " : "") + account.player;
  const auto attempt = address ? guesses_.begin(budget, *address, request.context.loop.now()) : std::nullopt;
  if (address && !attempt) return request.refuse(throttled());

  const auto refund = [this, attempt] {
    if (!attempt) return;
    attempts_by_address_.refund(attempt->address);
    guesses_.refund(*attempt);
  };
  const auto work = [stored = account.password_hash, password] { return password_matches(stored, password); };
  const auto go_on = [request, account, refund, then](bool matches) {
    if (!matches) return request.refuse(bad_credentials());
    refund();
    then(account);
  };
  if (request.context.hashers.run(request.context.loop, request.session.client_address().key(), work,
                                  request.later(go_on)))
    return;
  refund();
  request.refuse(overloaded());
}

}  // namespace parlor::services::auth
