#include "services/lobby/lobby.h"

#include "services/lobby/kind_home.h"

namespace parlor::services::lobby {

Lobby::Lobby(Registry& registry)
    : bots_after_ms_(registry.settings.bots_after_ms), rooms_(registry.settings.quotas.rooms, "rooms") {
  registry.on_loop_start([this](LoopContext& context) {
    searches_.emplace_back(context.messenger, context.rooms);
    matchmakers_.emplace_back(context, bots_after_ms_);
  });
}

OrRefusal<match::RoomSpec> Lobby::admit(const Request& request, const match::RoomRequest& wanted,
                                        const match::RoomPolicy& policy) {
  if (const Verdict refusal = check_not_in_room_or_queue(request.session)) return *refusal;
  OrRefusal<match::RoomSpec> spec = match::make_spec(request.context.games, wanted, policy);
  if (std::holds_alternative<Refusal>(spec)) return spec;
  if (const Verdict refusal = rooms_.charge(request)) return *refusal;
  return spec;
}

void Lobby::create(Call<Seated> call, const CreateArgs& args) {
  OrRefusal<match::RoomSpec> spec = admit(call, args, call.session.policy().rooms);
  if (const auto* refusal = std::get_if<Refusal>(&spec)) return call.refuse(*refusal);

  session::Session::Review refund_if_refused;
  const std::optional<std::string> address = call.session.client_address().name();
  if (address && args.room && args.room->size() < match::private_id_length) {
    if (!chosen_ids_.charge(*address, call.context.loop.now()))
      return call.refuse(
          {"throttled", "your address has chosen too many short room ids; wait a minute, or leave the id out"});
    refund_if_refused = [this, address](const Outcome& outcome) {
      if (outcome.refused) chosen_ids_.refund(*address);
    };
  }
  const auto send = [call, room = args.room,
                     portable =
                         match::PortableSpec::of(std::get<match::RoomSpec>(std::move(spec)))](journal::Caller caller) {
    call.context.rooms.create(
        {room, std::move(caller), portable, match::Join{call.who(), call.session.policy().members}});
  };
  call.session.call_room(args.room, send, refund_if_refused);
}

void Lobby::join_game(const Request& request, const JoinArgs& args, std::optional<std::string> game) {
  if (const Verdict refusal = check_not_in_room_or_queue(request.session)) return request.refuse(*refusal);
  enter_by_id(request, args.room,
              {request.who(), request.session.policy().members, args.watch.value_or(false), std::move(game)});
}

void Lobby::join_or_create(Call<Seated> call, const match::RoomRequest& args) {
  OrRefusal<match::RoomSpec> spec = admit(call, args, call.session.policy().rooms);
  if (const auto* refusal = std::get_if<Refusal>(&spec)) return call.refuse(*refusal);
  enter_any(call, std::get<match::RoomSpec>(std::move(spec)), {call.who(), call.session.policy().members});
}

/// An address that has missed too often can still enter the rooms that need no guessing, so a guesser does not lock
/// its neighbours out. Of any other id it is not told whether a room has it.
void Lobby::enter_by_id(const Request& request, const std::string& room, match::Join join) {
  const std::optional<std::string> address = request.session.client_address().name();
  if (!address) return request.send_to_room(room, std::move(join));

  const bool is_guessing = !missed_ids_.charge(*address, request.context.loop.now());
  join.guessing = is_guessing;
  request.send_to_room(room, std::move(join), [this, address, is_guessing](Outcome& outcome) {
    const bool missed = outcome.refused && decode<Refusal>(outcome.data.node()).code == no_such_room().code;
    if (!missed && !is_guessing) missed_ids_.refund(*address);
    if (missed && is_guessing)
      outcome = Outcome::refusal({"throttled", "your address has tried too many room ids; wait a minute"});
  });
}

void Lobby::enter_any(const Request& request, match::RoomSpec spec, match::Join join) {
  join.matchmade = true;
  const std::string kind = match::kind_of(spec);
  const auto send = [&messenger = request.context.messenger, kind, portable = match::PortableSpec::of(std::move(spec)),
                     join](journal::Caller caller) {
    send_to_home_of_kind(messenger, FindSeat{kind, std::move(caller), portable, join});
  };
  request.session.call_room(std::nullopt, send);
}

}  // namespace parlor::services::lobby
