// The messages that a loop's rooms take.
#include "protocol/refusals.h"
#include "room/registry/rooms.h"

namespace parlor::room {
namespace {

struct Ping {
  static constexpr std::string_view name = "ping";
  using Answer = bool;
};

}  // namespace

void Rooms::ping(const std::string& room, const SessionAddress& member) {
  const auto end = [this, room] {
    if (Room* asker = find(room)) asker->end_ping();
  };
  // The answer may come at once, while the room is still asking.
  const auto end_later = [&loop = messenger_.loop(), end](std::optional<bool>) { loop.post(end); };
  const cluster::NodeInfo* node = messenger_.map().find(member.node);
  if (!node) return end_later({});
  messenger_.ask(node->place_of(member.member), Ping{}, end_later);
}

bool Rooms::is_home_to(const std::string& room, cluster::Revision revision) const {
  const cluster::Map& map = messenger_.map();
  const std::size_t shard = cluster::shard_of(room);
  return map.home_of(shard) == messenger_.here() && !given_up_[shard] && map.shards[shard].since <= revision;
}

/// `use` gets null if this loop is the room's home, and there is no such room.
template <class Message>
void Rooms::on_room_message(void (*use)(Room* room, Message& message, SessionSender& sender)) {
  messenger_.on<Message>([this, use](Message& message, const cluster::Envelope& envelope) {
    if (is_home_to(message.room, envelope.revision)) use(find(message.room), message, context_.sender);
  });
}

void Rooms::register_messages() {
  messenger_.on_question<Ping>([](const Ping&, const auto& respond) { respond(true); });

  messenger_.on<messages::Create>([this](messages::Create& message, const cluster::Envelope& envelope) {
    auto& [room, caller, spec, first] = message;
    if (room && is_home_to(*room, envelope.revision))
      open(*room, caller, std::move(spec), std::move(first));
    else if (!room && messenger_.is_current(envelope))
      open(caller, std::move(spec), std::move(first));
  });

  on_room_message<messages::Request>([](Room* room, messages::Request& message, SessionSender& sender) {
    if (room) return room->request(std::move(message.caller), std::move(message.action));
    const bool is_join = std::holds_alternative<match::Join>(message.action);
    sender.answer_caller(message.caller, Outcome::refusal(is_join ? no_such_room() : not_in_room()));
  });
  on_room_message<messages::Look>([](Room* room, messages::Look& message, SessionSender& sender) {
    if (!room) return sender.answer(message.from, Outcome::refusal(not_in_room()));
    room->look(message.from);
  });
  on_room_message<messages::Chat>([](Room* room, messages::Chat& message, SessionSender& sender) {
    if (!room) return sender.answer(message.from, Outcome::refusal(not_in_room()));
    room->chat(message.from, message.text);
  });
  on_room_message<messages::CallFrames>([](Room* room, messages::CallFrames& message, SessionSender& sender) {
    if (!room) return sender.answer(message.from, Outcome::refusal(not_in_room()));
    room->call_frames(message.from, message.call);
  });
  messenger_.on<messages::NotifyFrames>([this](messages::NotifyFrames& message, const cluster::Envelope&) {
    if (Room* room = find(message.room)) room->notify_frames(message.member, std::move(message.notify));
  });
  on_room_message<messages::Report>([](Room* room, messages::Report& message, SessionSender& sender) {
    if (room && message.linked) return room->refresh(message.from);
    if (room) return room->link_dropped(message.from);
    if (message.linked) sender.notify(message.from, gone_notice(message.room));
  });

  // These three store nothing, so they are safe for a room that is about to move.
  messenger_.on<messages::Relay>([this](const messages::Relay& message, const cluster::Envelope&) {
    if (Room* room = find(message.room)) room->relay(message.member, message.signal);
  });
  messenger_.on<messages::Steer>([this](messages::Steer& message, const cluster::Envelope&) {
    if (Room* room = find(message.room)) room->steer(message.member, std::move(message.control));
  });
  messenger_.on<messages::Acknowledge>([this](const messages::Acknowledge& message, const cluster::Envelope&) {
    if (Room* room = find(message.room)) room->acknowledge(message.member, message.applied);
  });
}

}  // namespace parlor::room
