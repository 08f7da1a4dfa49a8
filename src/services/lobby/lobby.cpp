#include "services/lobby/lobby.h"

#include "services/lobby/kind_home.h"

namespace parlor::services::lobby {
namespace {

/// An empty password is the same as none, because that is what an empty field sends.
OrRefusal<match::EntryRequest> entry_request(const std::optional<Data>& args,
                                             const std::optional<std::string>& password = {}) {
  constexpr std::size_t max_password_characters = 128;
  if (const Verdict refusal = check_entry_args(args)) return *refusal;
  if (!password || password->empty()) return match::EntryRequest{.args = args};
  if (!is_line(*password, max_password_characters))
    return bad_argument("password: expected up to 128 printable characters");
  return match::EntryRequest{.args = args, .password = digest(*password)};
}

bool is_refused_as(const Outcome& outcome, const Refusal& refusal) {
  return outcome.refused && decode<Refusal>(outcome.data.node()).code == refusal.code;
}

}  // namespace

Lobby::Lobby(Registry& registry)
    : waits_{registry.settings.bots_after_ms, registry.settings.start_after_ms},
      rooms_(registry.settings.quotas.rooms, "rooms") {
  registry.on_loop_start([this](LoopContext& context) {
    searches_.emplace_back(context.messenger, context.rooms);
    matchmakers_.emplace_back(context, waits_);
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
  const OrRefusal<match::EntryRequest> entry = entry_request(args.args, args.password);
  if (const auto* refusal = std::get_if<Refusal>(&entry)) return call.refuse(*refusal);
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
  const match::Join join{.who = call.who(),
                         .policy = call.session.policy().members,
                         .seat = args.seat,
                         .request = std::get<match::EntryRequest>(entry)};
  std::get<match::RoomSpec>(spec).password = join.request.password;
  const auto send = [&rooms = call.context.rooms, room = args.room, join,
                     portable = match::PortableSpec::of(std::get<match::RoomSpec>(std::move(spec)))](
                        journal::Caller caller) { rooms.create({room, std::move(caller), portable, join}); };
  call.session.call_room(args.room, send, refund_if_refused);
}

void Lobby::join_game(const Request& request, const JoinArgs& args, std::optional<std::string> game) {
  if (const Verdict refusal = check_not_in_room_or_queue(request.session)) return request.refuse(*refusal);
  const OrRefusal<match::EntryRequest> entry = entry_request(args.args, args.password);
  if (const auto* refusal = std::get_if<Refusal>(&entry)) return request.refuse(*refusal);
  const bool watch = args.watch.value_or(false);
  if (watch && args.seat) return request.refuse(bad_argument("seat: a watcher has none"));
  enter_by_id(request, args.room,
              {.who = request.who(),
               .policy = request.session.policy().members,
               .watch = watch,
               .game = std::move(game),
               .seat = args.seat,
               .request = std::get<match::EntryRequest>(entry)});
}

void Lobby::join_or_create(Call<Seated> call, const FindArgs& args) {
  if (const Verdict refusal = check_entry_args(args.args)) return call.refuse(*refusal);
  OrRefusal<match::RoomSpec> spec = admit(call, args, call.session.policy().rooms);
  if (const auto* refusal = std::get_if<Refusal>(&spec)) return call.refuse(*refusal);
  enter_any(call, std::get<match::RoomSpec>(std::move(spec)),
            {.who = call.who(), .policy = call.session.policy().members, .request = {.args = args.args}});
}

/// An address that has missed too often can still enter the rooms that need no guessing, so a guesser does not lock
/// its neighbours out. Of any other id it is not told whether a room has it.
void Lobby::enter_by_id(const Request& request, const std::string& room, match::Join join) {
  const Millis now = request.context.loop.now();
  const std::optional<std::string> address = request.session.client_address().name();
  if (!address && !join.request.password) return request.send_to_room(room, std::move(join));

  std::optional<PasswordGuesses::Guess> guess;
  if (join.request.password) guess = {digest(room), request.who().player, address};
  if (guess && !password_guesses_.charge(*guess, now))
    return request.refuse({"throttled", "too many wrong passwords for this room; wait a minute"});

  const bool is_guessing = address && !missed_ids_.charge(*address, now);
  join.guessing = is_guessing;
  request.send_to_room(room, std::move(join), [this, address, is_guessing, guess](Outcome& outcome) {
    if (guess && !is_refused_as(outcome, wrong_password())) password_guesses_.refund(*guess);
    const bool missed = is_refused_as(outcome, no_such_room());
    if (address && !missed && !is_guessing) missed_ids_.refund(*address);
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
