#include "protocol/room_results.h"
#include "replication/view.h"
#include "services/members/members.h"

namespace parlor::services::members {
namespace {

using To = room::Signal::To;

struct ReadyArgs {
  std::optional<bool> ready;
};
PARLOR_FIELDS(ReadyArgs, ready)

struct BotArgs {
  std::optional<int> level;
  std::optional<Seat> seat;
  std::optional<Data> args;
};
PARLOR_FIELDS(BotArgs, level, seat, args)

struct MuteArgs {
  std::optional<std::string> player;
  std::optional<bool> muted;
};
PARLOR_FIELDS(MuteArgs, player, muted)

struct SendToArgs {
  Seat seat = 0;
  Data data;
};
PARLOR_FIELDS(SendToArgs, seat, data)

struct UnreliableArgs {
  Data data;
  std::optional<Seat> seat;
};
PARLOR_FIELDS(UnreliableArgs, data, seat)

void command(Call<NoResult> call, const Data& args) { act(call, match::Act{args}); }
void ready(Call<NoResult> call, const ReadyArgs& args) { act(call, match::SetReady{args.ready.value_or(true)}); }
void start(Call<NoResult> call, const NoArgs& /*args*/) { act(call, match::StartMatch{}); }
void leave(Call<NoResult> call, const NoArgs& /*args*/) { act(call, match::Leave{}); }
void kick(Call<NoResult> call, const match::Kick& args) { act(call, args); }
void autoplay(Call<NoResult> call, const match::SetAutoplay& args) { act(call, args); }
void add_bot(Call<NoResult> call, const BotArgs& args) {
  if (const Verdict refusal = check_entry_args(args.args)) return call.refuse(*refusal);
  act(call, match::AddBot{args.level.value_or(match::default_bot_level), args.seat, args.args});
}
void mute(Call<MuteList> call, const MuteArgs& args) { act(call, match::Mute{args.player, args.muted.value_or(true)}); }

void view(Call<replication::RoomView> call, const NoArgs& /*args*/) {
  if (!call.session.room()) return call.refuse(not_in_room());
  const std::string room = *call.session.room();
  call.session.ask_room(room,
                        [call, room] { call.context.rooms.send(room::messages::Look{room, call.session.address()}); });
}

void send_to_all(const Request& request, Data data) { relay(request, {.to = To::all, .data = std::move(data)}); }
void send_to_others(const Request& request, Data data) { relay(request, {.to = To::others, .data = std::move(data)}); }
void send_to_seat(const Request& request, SendToArgs args) {
  relay(request, {To::seat, args.seat, std::move(args.data)});
}
void send_unreliable(const Request& request, UnreliableArgs args) {
  relay(request, {args.seat ? To::seat : To::others, args.seat.value_or(0), std::move(args.data), true});
}

}  // namespace

/// A caller who has not signed in is in no room, and is told that.
void install(Registry& registry) {
  registry.add_route("room.act", command, Who::anyone);
  registry.add_route("room.ready", ready, Who::anyone);
  registry.add_route("room.start", start, Who::anyone);
  registry.add_route("room.view", view, Who::anyone);
  registry.add_route("room.leave", leave, Who::anyone);
  registry.add_route("room.kick", kick, Who::anyone);
  registry.add_route("room.autoplay", autoplay, Who::anyone);
  registry.add_route("room.add_bot", add_bot, Who::anyone);
  registry.add_route("room.mute", mute, Who::anyone);
  registry.add_route("room.chat", &Chat::say, Who::anyone);

  registry.add_notify("room.control", steer);
  registry.add_notify("room.send", send_to_all);
  registry.add_notify("room.send_others", send_to_others);
  registry.add_notify("room.send_to", send_to_seat);
  registry.add_notify("room.send_unreliable", send_unreliable);
}

}  // namespace parlor::services::members
