// What a room sends, and the way that it leaves.
#pragma once

#include <memory>

#include "cluster/map.h"
#include "net/cost.h"
#include "room/input.h"

namespace parlor::room {

/// The last two come from an author's handlers. A `frame` holds bytes for a dialect's client, and reaches no other.
enum class Topic { view, patch, tick, time, paused, event, left, result, unqueued, relay, chat, error, message, frame };
PARLOR_ENUM(Topic, view, patch, tick, time, paused, event, left, result, unqueued, relay, chat, error, message, frame)

/// Encoded once and shared by all who get it, on whichever loop.
struct Notice {
  static constexpr bool packed = true;
  Topic topic{};
  Data data;

  bool shows_room() const { return topic == Topic::view || topic == Topic::patch || topic == Topic::tick; }
  /// Whether it must survive a dropped link. The others are replaced by a whole view, or were at most once.
  bool reliable() const {
    return topic == Topic::event || topic == Topic::left || topic == Topic::result || topic == Topic::unqueued ||
           topic == Topic::message;
  }
};
PARLOR_FIELDS(Notice, topic, data)
using NoticePtr = std::shared_ptr<const Notice>;

inline NoticePtr make_notice(Topic topic, Data data) {
  return std::make_shared<Notice>(Notice{topic, std::move(data)});
}

struct Left {
  std::string room;
  std::string reason;
};
PARLOR_FIELDS(Left, room, reason)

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
  std::string reason;
};
PARLOR_FIELDS(Unqueued, reason)

/// How a call ended.
struct Outcome {
  bool refused = false;
  bool secret = false;                    // never to be stored
  Data data = Data(std::string("\x80"));  // the result, by default an empty map, or the Refusal

  static Outcome refusal(const Refusal& refusal) { return {.refused = true, .data = encode(refusal)}; }
  template <class T>
  static Outcome of(const T& result) {
    return {.data = encode(result)};
  }
};
PARLOR_FIELDS(Outcome, refused, data)

/// Where to reach a member's session. On a lone server its id says all.
struct Address {
  static constexpr bool packed = true;
  MemberId member = 0;
  cluster::NodeId node = 0;
  std::uint32_t stint = 0;  // see store/stint_table.h
};
PARLOR_FIELDS(Address, member, node, stint)

/// Reaches a member wherever it is. It never calls back into a room.
class Courier {
 public:
  virtual void notify(const Address& to, const NoticePtr& notice) = 0;
  virtual void answer(const Address& to, Outcome outcome) = 0;
  virtual void charge(const Address& payer, const net::Cost& cost) = 0;
  /// If that player has a link.
  virtual void tell_missed_results(const std::string& player) = 0;

 protected:
  ~Courier() = default;
};

}  // namespace parlor::room
