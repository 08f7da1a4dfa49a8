#pragma once

#include "lobby/pool.h"
#include "room/rooms.h"

namespace parlor::lobby {

struct Enter {
  static constexpr std::string_view name = "enter";
  std::string kind;
  room::Order order;
  room::Address from;
  room::Entrant entrant;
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
  room::Address from;
  std::string reason;
};
PARLOR_FIELDS(Withdraw, kind, from, reason)

/// The queue. Each kind of room has its pool on one loop, so a ticket is matched or withdrawn there, never both.
/// Every ticket ends in exactly one push to its member: the view of a room, or `unqueued`.
///
/// A change of the map empties every pool, and the sessions enter again.
class Matchmaker {
 public:
  Matchmaker(cluster::Exchange& exchange, room::Rooms& rooms, Millis bots_after_ms);

  Millis bots_after_ms() const { return bots_after_ms_; }

  template <class Letter>
  void send(Letter letter) {
    const std::optional<cluster::Place> home = exchange_.map().home_of(letter.kind);
    if (home) exchange_.send(*home, std::move(letter));
  }

 private:
  struct Holder {
    room::Address address;
    std::vector<std::string> spent_lineups;
  };

  struct Queue {
    room::Order order;
    Pool pool;
    boost::unordered_flat_map<room::MemberId, Holder> holders{};  // of its tickets
  };

  void enter(Enter& letter);
  void withdraw(const Withdraw& letter);
  void pass();
  void seat(Queue& queue, Pool::Group group);

  cluster::Exchange& exchange_;
  room::Rooms& rooms_;
  Millis bots_after_ms_;
  std::map<std::string, Queue> queues_;
  std::size_t rooms_made_ = 0;
  net::Timer timer_{[this] { pass(); }};
};

/// The policy of a room that the queue makes, from that of the door.
room::RoomPolicy matchmade(room::RoomPolicy policy);

inline room::NoticePtr unqueued(const std::string& reason) {
  return room::make_notice(room::Topic::unqueued, encode(room::Unqueued{reason}));
}

}  // namespace parlor::lobby
