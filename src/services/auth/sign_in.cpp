#include "services/auth/sign_in.h"

#include "services/auth/bans.h"
#include "services/players/players.h"

namespace parlor::services::auth {
namespace {

/// Where the account was before the login.
struct Earlier {
  SessionAddress session;
  std::optional<std::string> room;
};

/// The account is looked up a second time, because it may have changed before it was locked.
std::optional<players::Account> find_and_lock(store::Sql& sql, const FindAccount& find) {
  const std::optional<players::Account> account = find(sql);
  if (!account) return std::nullopt;
  lock_player(sql, account->player);
  return find(sql);
}

Earlier find_earlier(store::Sql& sql, const players::Account& account, MemberId own_session) {
  Earlier earlier{.session = {}, .room = store::find_place(sql, account.player)};
  if (account.session == 0 || static_cast<MemberId>(account.session) == own_session) return earlier;
  earlier.session.member = account.session;
  if (const auto epoch = store::lock_session_epoch(sql, account.session))
    earlier.session.node = static_cast<cluster::NodeId>(epoch->node);
  return earlier;
}

/// The call ends with the login's outcome, however the room answers.
void reclaim_place(const Request& request, const std::optional<std::string>& room, const Outcome& login) {
  session::Session& session = request.session;
  if (!room || session.evicted() || !session.policy().reclaims_place) return session.finish(login);

  match::Join join{.who = request.who(), .policy = session.policy().members, .reclaim_only = true};
  if (!session.policy().game.empty()) join.game = session.policy().game;
  const auto send = [&rooms = request.context.rooms, room = *room, join](journal::Caller caller) {
    caller.receipt.reset();  // The call was stored with the login.
    rooms.send(room::messages::Request{room, std::move(caller), join});
  };
  session.call_room(room, send, [login](Outcome& outcome) { outcome = login; });
}

}  // namespace

Refusal bad_credentials() { return {"bad_credentials", "wrong name, password or token"}; }

void sign_out(store::Sql& sql, Self& self, MemberId session) {
  if (self && self->account) players::clear_session(sql, *self->account, static_cast<std::int64_t>(session));
  self.reset();
}

Outcome sign_in(store::Sql& sql, Self& self, MemberId session, const players::Account& account,
                std::string token_hash) {
  sign_out(sql, self, session);
  players::set_session(sql, account.id, static_cast<std::int64_t>(session));
  self = {{account.player, account.name, account.is_guest()}, account.id, std::move(token_hash)};
  return Outcome::of(self->who);
}

void take_account_over(const Request& request, FindAccount find, std::string token_hash) {
  const auto earlier = std::make_shared<Earlier>();
  const auto log_in = [find = std::move(find), token_hash = std::move(token_hash), earlier, id = request.session.id(),
                       now = request.unix_time()](store::Sql& sql, Self& self) {
    const std::optional<players::Account> account = find_and_lock(sql, find);
    if (!account) return Outcome::refusal(bad_credentials());
    if (const Verdict ban = check_not_banned(sql, account->player)) return Outcome::refusal(*ban);
    players::note_activity(sql, account->player, now);
    const Outcome outcome = sign_in(sql, self, id, *account, token_hash);
    *earlier = find_earlier(sql, *account, id);  // This comes last, since a room may need the row that it locks.
    return outcome;
  };

  request.session.transact(store::Lane::service, log_in, [request, earlier](const Outcome& outcome) {
    if (outcome.refused) return request.session.finish(outcome);
    request.context.sessions.resync(request.session);
    if (earlier->session.member == 0) return reclaim_place(request, earlier->room, outcome);
    // The earlier session knows the place best, as it may be entering one right now. But it knows none if it had only
    // just logged in itself, or if a crash came between.
    const auto go_on = [request, earlier, outcome](const std::optional<std::string>& known) {
      request.session.continue_call([&] { reclaim_place(request, known ? known : earlier->room, outcome); }, &outcome);
    };
    request.session.take_over_from(earlier->session, go_on);
  });
}

}  // namespace parlor::services::auth
