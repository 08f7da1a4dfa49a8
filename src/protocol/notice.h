// What the server pushes to a client without being asked.
#pragma once

#include <memory>

#include "parlor/game.h"
#include "protocol/patch_form.h"

namespace parlor {

/// The last three come from an author's handlers. A `dialect_frame` holds bytes that only a dialect's client gets.
enum class Topic {
  view,
  patch,
  tick,
  frame,
  time,
  paused,
  event,
  left,
  result,
  unqueued,
  relay,
  chat,
  error,
  wallet,
  message,
  dialect_frame
};
PARLOR_ENUM(Topic, view, patch, tick, frame, time, paused, event, left, result, unqueued, relay, chat, error, wallet,
            message, dialect_frame)

/// A push. It is encoded once and shared by all who get it, on whichever loop.
struct Notice {
  static constexpr bool packed = true;
  Topic topic{};
  Data data;
  std::string room{};               // Only `view` and `left` name their room. They tell a session where it is.
  std::optional<PatchForm> form{};  // A tick game's `view` and `tick` are only for links that take this form.
  bool may_be_lost = false;         // This `tick` or `relay` may go in a datagram.
  std::int64_t series = 0;          // A cumulative `tick` is acknowledged under this number.

  bool shows_room() const {
    return topic == Topic::view || topic == Topic::patch || topic == Topic::tick || topic == Topic::frame;
  }

  /// Returns whether it must survive a dropped link. Other notices are replaced by a whole view, or are sent at most
  /// once.
  bool reliable() const {
    return topic == Topic::event || topic == Topic::left || topic == Topic::result || topic == Topic::unqueued ||
           topic == Topic::wallet || topic == Topic::message;
  }
};
PARLOR_FIELDS(Notice, topic, data, room, form, may_be_lost, series)

using NoticePtr = std::shared_ptr<const Notice>;

inline NoticePtr make_notice(Topic topic, Data data) {
  return std::make_shared<Notice>(Notice{topic, std::move(data)});
}

inline NoticePtr view_notice(std::string room, Data view, std::optional<PatchForm> form = {}) {
  return std::make_shared<Notice>(Notice{Topic::view, std::move(view), std::move(room), form});
}

inline NoticePtr tick_notice(std::string push, PatchForm form) {
  return std::make_shared<Notice>(Notice{Topic::tick, Data(std::move(push)), {}, form});
}

struct Left {
  std::string room;
  std::string reason;
};
PARLOR_FIELDS(Left, room, reason)

inline NoticePtr left_notice(const std::string& room, const std::string& reason) {
  return std::make_shared<Notice>(Notice{Topic::left, encode(Left{room, reason}), room});
}

/// How a match ended, for a player whose view may never have shown that.
struct MatchEnd {
  std::string room;
  std::string game;
  std::optional<std::string> match_id;
  Seat seat = 0;
  Result result;
  bool rated = false;
};
PARLOR_FIELDS(MatchEnd, room, game, match_id, seat, result, rated)

struct Unqueued {
  static constexpr bool omits_nulls = true;
  std::string reason;
  std::optional<std::string>
      message{};  // If on_enter has refused the player, its code is the reason, and this is its message.
};
PARLOR_FIELDS(Unqueued, reason, message)

}  // namespace parlor
