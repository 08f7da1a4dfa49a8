#include "room/chat.h"

#include <algorithm>

#include "base/text.h"
#include "protocol/refusals.h"

namespace parlor::room {
namespace {

constexpr std::size_t max_characters = 200;

struct Line : Player {
  Viewer seat;
  std::string text;
};
BOOST_DESCRIBE_STRUCT(Line, (Player), (seat, text))

}  // namespace

Verdict chat(const match::RoomState& state, const replication::Replicator& replicator, MemberId speaker_id,
             const std::string& text, const MemberAddresses& addresses, net::Cost& cost) {
  const match::RoomData& data = state.data();
  const match::Member* speaker = data.find(speaker_id);
  if (!speaker) return not_in_room();
  if (!is_label(text, max_characters)) return bad_argument("text: expected 1 to 200 printable characters");

  const bool among_watchers = !speaker->seat && state.info().secrets && data.phase == match::Phase::playing;
  const NoticePtr line = make_notice(Topic::chat, encode(Line{speaker->who, speaker->seat, text}));
  for (const match::Member& listener : data.members) {
    const bool deaf = (among_watchers && listener.seat) || std::ranges::count(listener.muted, speaker->who.player) > 0;
    if (deaf || !replicator.are_in_sight(listener.seat, speaker->seat)) continue;
    addresses.notify(listener.id, line);
    cost += net::Cost::of_sending(line->data.size(), 1);
  }
  return {};
}

}  // namespace parlor::room
