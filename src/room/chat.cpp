#include "room/chat.h"

#include <algorithm>

#include "base/text.h"
#include "protocol/refusals.h"

namespace parlor::room {
namespace {

constexpr std::size_t max_characters = 200;

struct ChatPush : Player {
  Viewer seat;
  std::string text;
};
BOOST_DESCRIBE_STRUCT(ChatPush, (Player), (seat, text))

}  // namespace

Verdict chat(const RoomCore& room, const replication::Replicator& replicator, const SessionAddress& from,
             const std::string& text) {
  const match::RoomData& data = room.data();
  const match::Member* speaker = data.find(from.member);
  if (!speaker) return not_in_room();
  if (!is_label(text, max_characters)) return bad_argument("text: expected 1 to 200 printable characters");

  const bool is_for_watchers = !speaker->seat && room.state.info().secrets && data.phase == match::Phase::playing;
  const NoticePtr line = make_notice(Topic::chat, encode(ChatPush{speaker->who, speaker->seat, text}));
  std::size_t listeners = 0;
  for (const match::Member& listener : data.members) {
    if (is_for_watchers && listener.seat) continue;
    if (listener.has_muted(speaker->who.player)) continue;
    if (!replicator.are_in_sight(listener.seat, speaker->seat)) continue;
    room.notify(listener.id, line);
    ++listeners;
  }
  room.context.costs.add(from, net::Cost::of_sending(line->data.size(), listeners));
  room.context.chat_log.add(data, {speaker->who, text});
  return {};
}

}  // namespace parlor::room
