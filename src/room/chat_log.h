#pragma once

#include <deque>

#include "match/room_data.h"

namespace parlor::room {

struct ChatLine : Player {
  std::string text;
};
BOOST_DESCRIBE_STRUCT(ChatLine, (Player), (text))

/// The last lines of chat in the rooms of one loop, for a moderator. They are never stored.
class ChatLog {
 public:
  void add(const match::RoomData& room, ChatLine said) {
    constexpr std::size_t max_lines = 2048;
    if (lines_.size() == max_lines) lines_.pop_front();
    lines_.push_back({room.room, room.instance, std::move(said)});
  }

  /// Returns the room's last lines, oldest first.
  std::vector<ChatLine> last_in(const match::RoomData& room, std::size_t limit) const {
    std::vector<ChatLine> found;
    for (auto line = lines_.rbegin(); line != lines_.rend() && found.size() < limit; ++line) {
      if (line->instance == room.instance && line->room == room.room) found.push_back(line->said);
    }
    return {found.rbegin(), found.rend()};
  }

 private:
  struct Line {
    std::string room;
    std::uint32_t instance;
    ChatLine said;
  };

  std::deque<Line> lines_;
};

}  // namespace parlor::room
