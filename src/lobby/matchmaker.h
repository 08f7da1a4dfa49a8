#pragma once

#include "lobby/pool.h"
#include "room/rooms.h"

namespace parlor::lobby {

struct Enter {
  static constexpr std::string_view name = "enter";
  std::string kind;
  match::PortableSpec order;
  room::SessionAddress from;
  match::MatchedPlayer entrant;
  std::int64_t rating = 0;
  bool allows_bots = false;
  Millis waited_ms = 0;
  std::vector<std::string> spent_lineups{};  // see store/rating_tables.h
};
PARLOR_FIELDS(Enter, kind, order, from, entrant, rating, allows_bots, waited_ms, spent_lineups)

/// Does nothing if the ticket has been matched.
struct Withdraw {
  static constexpr std::string_view name = "withdraw";
  std::string kind;
  room::SessionAddress from;
  std::string reason;
};
PARLOR_FIELDS(Withdraw, kind, from, reason)

/// The queue. Each kind of room has its pool on one loop, so a ticket is matched or withdrawn there, never both.
/// Every ticket ends in exactly one push to its member: the view of a room, or `unqueued`.
///
/// A change of the map empties every pool, and the sessions enter again.
class Matchmaker {
 public:
  Matchmaker(cluster::Messenger& messenger, room::Rooms& rooms, Millis bots_after_ms);

  Millis bots_after_ms() const { return bots_after_ms_; }

  template <class Message>
  void send(Message message) {
    const std::optional<cluster::LoopAddress> home = messenger_.map().home_of(message.kind);
    if (home) messenger_.send(*home, std::move(message));
  }

 private:
  struct Holder {
    room::SessionAddress address;
    std::vector<std::string> spent_lineups;
  };

  struct Queue {
    match::PortableSpec order;
    Pool pool;
    boost::unordered_flat_map<MemberId, Holder> holders{};  // of its tickets
  };

  void enter(Enter& message);
  void withdraw(const Withdraw& message);
  void pass();
  void seat(Queue& queue, Pool::Group group);

  cluster::Messenger& messenger_;
  room::Rooms& rooms_;
  Millis bots_after_ms_;
  std::map<std::string, Queue> queues_;
  std::size_t rooms_made_ = 0;
  net::Timer timer_{[this] { pass(); }};
};

/// The policy of a room that the queue makes, from that of the frontend.
match::RoomPolicy matchmade(match::RoomPolicy policy);

inline NoticePtr unqueued(const std::string& reason) { return make_notice(Topic::unqueued, encode(Unqueued{reason})); }

}  // namespace parlor::lobby
