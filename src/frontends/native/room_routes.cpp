
#include "frontends/native/route.h"

namespace parlor::native {
namespace {

struct CreateArgs : match::RoomRequest {
  std::optional<std::string> room;
};
BOOST_DESCRIBE_STRUCT(CreateArgs, (match::RoomRequest), (room))

struct JoinArgs {
  std::string room;
  std::optional<bool> watch;
};
PARLOR_FIELDS(JoinArgs, room, watch)

struct ReadyArgs {
  std::optional<bool> ready;
};
PARLOR_FIELDS(ReadyArgs, ready)

struct BotArgs {
  std::optional<int> level;
};
PARLOR_FIELDS(BotArgs, level)

struct MuteArgs {
  std::optional<std::string> player;
  std::optional<bool> muted;
};
PARLOR_FIELDS(MuteArgs, player, muted)

struct ChatArgs {
  std::string text;
};
PARLOR_FIELDS(ChatArgs, text)

void create(const Request& request, const CreateArgs& args) { request.session.create_room(args, args.room); }
void join(const Request& request, const JoinArgs& args) { request.session.join_room(args.room, args.watch == true); }
void ready(const Request& request, const ReadyArgs& args) {
  request.session.ask_room(match::SetReady{args.ready != false});
}
void act(const Request& request, const Data& command) { request.session.ask_room(match::Act{command}); }
void view(const Request& request, const NoArgs&) { request.session.look_at_room(); }
void leave(const Request& request, const NoArgs&) { request.session.ask_room(match::Leave{}); }

void kick(const Request& request, const match::Kick& args) { request.session.ask_room(args); }
void autoplay(const Request& request, const match::SetAutoplay& args) { request.session.ask_room(args); }
void add_bot(const Request& request, const BotArgs& args) {
  request.session.ask_room(match::AddBot{args.level.value_or(match::default_bot_level)});
}
void mute(const Request& request, const MuteArgs& args) {
  request.session.ask_room(match::Mute{args.player, args.muted != false});
}
void chat(const Request& request, const ChatArgs& args) { request.session.chat(args.text); }

}  // namespace

std::span<const Route> room_routes() {
  static constexpr std::array routes{
      route<act>("room.act"),     route<create>("room.create"),     route<join>("room.join"),
      route<ready>("room.ready"), route<view>("room.view"),         route<leave>("room.leave"),
      route<kick>("room.kick"),   route<autoplay>("room.autoplay"), route<add_bot>("room.add_bot"),
      route<mute>("room.mute"),   route<chat>("room.chat"),
  };
  return routes;
}

}  // namespace parlor::native
