#include "room/chat.h"

#include <algorithm>

#include "base/text.h"
#include "room/refusals.h"

namespace parlor::room {
namespace {

constexpr std::size_t max_characters = 200;

struct Line : Player {
  Viewer seat;
  std::string text;
};
BOOST_DESCRIBE_STRUCT(Line, (Player), (seat, text))

}  // namespace

Verdict chat(const Table& table, const Publisher& publisher, MemberId speaker_id, const std::string& text,
             const Roll& roll, net::Cost& cost) {
  const TableState& state = table.state();
  const Member* speaker = state.find(speaker_id);
  if (!speaker) return not_in_room();
  if (!is_label(text, max_characters)) return bad_argument("text: expected 1 to 200 printable characters");

  const bool among_watchers = !speaker->seat && table.info().secrets && state.phase == Phase::playing;
  const NoticePtr line = make_notice(Topic::chat, encode(Line{speaker->who, speaker->seat, text}));
  for (const Member& listener : state.members) {
    const bool deaf = (among_watchers && listener.seat) || std::ranges::count(listener.muted, speaker->who.player) > 0;
    if (deaf || !publisher.are_in_sight(listener.seat, speaker->seat)) continue;
    roll.notify(listener.id, line);
    cost += net::Cost::of_sending(line->data.size(), 1);
  }
  return {};
}

}  // namespace parlor::room
