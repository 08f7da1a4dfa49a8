// The ways by which a session comes to be in a room.
#include "protocol/refusals.h"
#include "session/sessions.h"
#include "store/rating_tables.h"

namespace parlor::session {
namespace {

struct Queued {
  std::optional<Millis> bots_after_ms;
};
PARLOR_FIELDS(Queued, bots_after_ms)

}  // namespace

Verdict Session::check_unengaged() const {
  if (queue_) return Refusal{"already_queued", "leave the queue first"};
  return room_ ? already_in_room() : Verdict();
}

Verdict Session::check_entering() const { return identity_ ? check_unengaged() : unauthenticated(); }

std::optional<match::RoomSpec> Session::draft(const match::RoomRequest& wanted, const match::RoomPolicy& policy) {
  if (const Verdict refusal = check_entering()) return refuse(*refusal), std::nullopt;
  auto drafted = match::make_spec(home_.rooms().catalog(), wanted, policy);
  if (const auto* refusal = std::get_if<Refusal>(&drafted)) return refuse(*refusal), std::nullopt;
  if (!spend(&Quotas::rooms)) return std::nullopt;
  return std::get<match::RoomSpec>(std::move(drafted));
}

void Session::create_room(const match::RoomRequest& wanted, const std::optional<std::string>& room) {
  std::optional<match::RoomSpec> spec = draft(wanted, policy_.rooms);
  if (!spec) return;
  if (const Origin address = origin(); address && room && room->size() < match::private_id_length) {
    account::Throttle& chosen = home_.quotas().chosen_ids;
    if (!chosen.charge(*address, home_.loop().now()))
      return refuse(
          {"throttled", "your address has chosen too many short room ids; wait a minute, or leave the id out"});
    waiting().review = [&chosen, address](const Outcome& outcome) {
      if (outcome.refused) chosen.refund(*address);
    };
  }
  in_room_call_ = true;
  await(room, [this, room, order = match::PortableSpec::of(std::move(*spec))] {
    home_.rooms().create({room, caller(), order, match::Join{identity_->who, policy_.members}});
  });
}

void Session::join_or_create(const match::RoomRequest& wanted) {
  if (auto spec = draft(wanted, policy_.rooms)) seek_seat(std::move(*spec), {identity_->who, policy_.members});
}

void Session::seek_seat(match::RoomSpec spec, match::Join join) {
  in_room_call_ = true;
  join.matchmade = true;
  const std::string kind = match::kind_of(spec);
  await(std::nullopt, [this, kind, order = match::PortableSpec::of(std::move(spec)), join = std::move(join)] {
    home_.usher().seat({kind, caller(), order, join});
  });
}

void Session::join_room(const std::string& room, bool watch, std::optional<std::string> game) {
  if (const Verdict refusal = check_entering()) return refuse(*refusal);
  join_by_id(room, {identity_->who, policy_.members, watch, std::move(game)});
}

/// An address that has missed too often can still enter the rooms that need no guessing, so a guesser does not lock
/// its neighbours out. Of any other id it is not told whether a room has it.
void Session::join_by_id(const std::string& room, match::Join join) {
  if (const Origin address = origin()) {
    account::Throttle& misses = home_.quotas().missed_rooms;
    join.guessing = !misses.charge(*address, home_.loop().now());
    waiting().review = [&misses, address, guessing = join.guessing](Outcome& outcome) {
      const bool missed = outcome.refused && decode<Refusal>(outcome.data.node()).code == no_such_room().code;
      if (!missed && !guessing) misses.refund(*address);
      if (missed && guessing)
        outcome = Outcome::refusal({"throttled", "your address has tried too many room ids; wait a minute"});
    };
  }
  request(room, std::move(join));
}

void Session::reclaim_place(const std::string& room, Outcome outcome) {
  if (evicted_ || !policy_.reclaims_place) return finish(std::move(outcome));
  waiting().outcome = std::move(outcome);
  in_room_call_ = true;
  match::Join join{.who = identity_->who, .policy = policy_.members, .reclaim_only = true};
  if (!policy_.game.empty()) join.game = policy_.game;
  await(room, [this, room, join] {
    // No receipt: the call was stored with the login.
    home_.rooms().send(room::messages::Request{room, {address(), last_call_}, join});
  });
}

void Session::join_queue(const match::RoomRequest& wanted, bool allows_bots) {
  const std::optional<match::RoomSpec> spec = draft(wanted, lobby::matchmade(policy_.rooms));
  if (!spec) return;
  if (spec->rules->info().drop_in) return refuse({"no_queue", "this game has no matches; use room.join_or_create"});
  if (spec->rules->info().tick_rate > 0 && !may_start_ticks()) return refuse(too_many_matches());

  // The room that a ticket leads to stores no session, so it is stored here. A ticket does not outlive a restart, so
  // the record is that of before this call, which then runs again if it is resent.
  Record before = record();
  --before.last_call;
  stored_ = stored_ || can_resume();
  const auto ticket = std::make_shared<lobby::Enter>(lobby::Enter{
      .kind = match::kind_of(*spec),
      .order = match::PortableSpec::of(*spec),
      .from = {},
      .entrant = {id(), identity_->who, policy_.members},
      .allows_bots = allows_bots && spec->rules->has_bot(),
  });
  home_.db().write_metered(
      [ticket, before = std::move(before), now = home_.loop().unix_time()](store::Sql& sql) {
        const std::string& player = ticket->entrant.who.player;
        if (ticket->entrant.policy.can_resume) store::put_session(sql, before.receipt(), Data());
        ticket->rating = store::find_rating(sql, ticket->order.game, player).value_or(store::first_rating);
        ticket->spent_lineups = store::find_spent_lineups(sql, player, now);
      },
      [this, ticket](bool stored, const net::Cost& cost) {
        charge(cost);
        if (evicted_ || !stored) return refuse(evicted_ ? replaced() : store::unavailable());
        queue_ = std::make_unique<std::string>(ticket->kind);
        const Millis bots_after_ms = home_.matchmaker().bots_after_ms();
        finish(Outcome::of(Queued{ticket->allows_bots ? std::optional(bots_after_ms) : std::nullopt}));
        await(std::nullopt, [this, ticket, since = home_.loop().now()] {
          ticket->from = address();
          ticket->entrant.who = identity_->who;
          ticket->waited_ms = home_.loop().now() - since;
          home_.matchmaker().send(*ticket);
        });
      });
}

void Session::leave_queue() {
  if (!queue_) return room_ ? refuse(already_in_room()) : finish({});
  waiting().leaving_queue = true;
  withdraw("left");
}

void Session::withdraw(const std::string& reason) {
  // Whatever puts the message in doubt also empties the pools.
  if (epoch_ != 0) waiting().doubt = {std::nullopt, [this, reason] { notify(lobby::unqueued(reason)); }};
  if (!settling_) home_.matchmaker().send(lobby::Withdraw{*queue_, address(), reason});
}

void Session::end_ticket() {
  queue_.reset();
  const std::unique_ptr<Waiting> waiting = std::move(waiting_);
  if (waiting && waiting->leaving_queue) leave_queue();
  if (waiting) release_successor(*waiting);
  if (!peer_) timer_.start(home_.loop(), 0);
}

}  // namespace parlor::session
