#include "services/members/members.h"

namespace parlor::services::members {
namespace {

void push_not_in_room(session::Session& session) { session.notify(make_notice(Topic::error, encode(not_in_room()))); }

}  // namespace

void act(const Request& request, match::Action action) {
  if (!request.session.room()) return request.refuse(not_in_room());
  request.send_to_room(*request.session.room(), std::move(action));
}

void relay(const Request& request, room::Signal signal) {
  session::Session& session = request.session;
  if (!session.room()) return push_not_in_room(session);
  // It counts this many times beyond its receivers, so that one sender cannot fill the link of a slow one.
  constexpr std::int64_t extra_copies = 16;
  session.charge({.sent_bytes = std::ssize(signal.data.encoded()) * extra_copies});
  request.context.rooms.send(room::messages::Relay{*session.room(), session.id(), std::move(signal)});
}

void steer(const Request& request, room::Control control) {
  session::Session& session = request.session;
  if (!session.room()) return push_not_in_room(session);
  request.context.loop.note_unhurried_input();
  request.context.rooms.send(room::messages::Steer{*session.room(), session.id(), std::move(control)});
}

void Chat::say(Call<NoResult> call, const ChatArgs& args) {
  if (!call.session.room()) return call.refuse(not_in_room());
  if (!by_session_.charge(std::to_string(call.session.id()), call.context.loop.now()))
    return call.refuse({"throttled", "you are writing too fast"});
  const std::string room = *call.session.room();
  call.session.ask_room(room, [call, room, text = args.text] {
    call.context.rooms.send(room::messages::Chat{room, call.session.address(), text});
  });
}

}  // namespace parlor::services::members
