// How a player gets a ticket in the queue, and gives it up.
#include "services/lobby/lobby.h"
#include "services/lobby/queue_request.h"
#include "services/ratings/ratings.h"

namespace parlor::services::lobby {
namespace {

match::RoomPolicy for_strangers(match::RoomPolicy policy) {
  policy.has_owner = false;
  policy.turn_ms = 60'000;
  return policy;
}

}  // namespace

void Lobby::join_queue(Call<Queued> call, const QueueArgs& args) {
  const OrRefusal<match::RoomSpec> admitted =
      admit(call, {args.game, args.options, args.turn_ms}, for_strangers(call.session.policy().rooms));
  if (const auto* refusal = std::get_if<Refusal>(&admitted)) return call.refuse(*refusal);
  const auto& spec = std::get<match::RoomSpec>(admitted);
  const Info& game = spec.rules->info();
  if (!game.has_matches()) return call.refuse({"no_queue", "this game has no matches; use room.join_or_create"});
  if (const Verdict refusal = check_entry_args(args.args)) return call.refuse(*refusal);
  if (const Verdict refusal = call.context.rooms.context().hooks.check_args(game, args.args))
    return call.refuse(*refusal);
  if ((game.tick_rate > 0 || game.frame_sync) &&
      !call.session.client_address().may_start_ticks(call.context.loop.now()))
    return call.refuse(too_many_matches());

  const EnterQueue unrated{.kind = match::kind_of(spec),
                           .spec = match::PortableSpec::of(spec),
                           .from = {},
                           .player = {call.session.id(), call.who(), call.session.policy().members, args.args},
                           .allows_bots = args.bots.value_or(false) && spec.rules->has_bot()};
  const auto add_rating = [unrated, now = call.unix_time()](store::Sql& sql) {
    EnterQueue ticket = unrated;
    const std::string& player = ticket.player.who.player;
    ticket.rating = ratings::find_rating(sql, ticket.spec.game, player).value_or(ratings::first_rating);
    ticket.spent_lineups = ratings::find_spent_lineups(sql, player, now);
    return ticket;
  };
  call.read(Request::Sees::results, add_rating, [this, call](const EnterQueue& ticket) {
    if (call.session.evicted()) return call.refuse(session::replaced());
    // The room that a ticket leads to stores no session, so it is stored here. A ticket does not outlive a restart, so
    // this call has to run again if it is resent after one.
    call.session.save_before_call(call.later([this, call, ticket](bool stored) {
      if (call.session.evicted()) return call.refuse(session::replaced());
      if (!stored) return call.refuse(store::unavailable());
      call.reply(Queued{ticket.allows_bots ? std::optional(waits_.bots_after_ms) : std::nullopt});
      call.session.begin_seat_request(std::make_shared<QueueRequest>(call, ticket));
    }));
  });
}

void Lobby::leave_queue(Call<NoResult> call, const NoArgs& /*args*/) {
  const auto finish = [call] {
    if (call.session.room()) return call.refuse(already_in_room());
    call.reply(NoResult());
  };
  const auto queued = std::dynamic_pointer_cast<QueueRequest>(call.session.seat_request());
  if (!queued) return finish();
  queued->withdraw("left", finish);
}

}  // namespace parlor::services::lobby
