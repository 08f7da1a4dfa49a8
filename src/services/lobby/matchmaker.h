#pragma once

#include "services/lobby/pool.h"
#include "services/lobby/seating.h"

namespace parlor::services::lobby {

struct EnterQueue {
  static constexpr std::string_view name = "enter_queue";
  std::string kind;
  match::PortableSpec spec;
  SessionAddress from;
  match::MatchedPlayer player;
  std::int64_t rating = 0;
  bool allows_bots = false;
  Millis waited_ms = 0;
  std::vector<std::string> spent_lineups{};  // See services/ratings/ratings.h.
  std::vector<std::string> refused_by{};     // These running matches have had no seat for the player.
};
PARLOR_FIELDS(EnterQueue, kind, spec, from, player, rating, allows_bots, waited_ms, spent_lineups, refused_by)

/// It does nothing if the ticket has been matched.
struct LeaveQueue {
  static constexpr std::string_view name = "leave_queue";
  std::string kind;
  SessionAddress from;
  std::string reason;
};
PARLOR_FIELDS(LeaveQueue, kind, from, reason)

struct QueueWaits {
  Millis bots_after_ms = 0;
  Millis start_after_ms = 0;
};

/// The queue. Each kind of room has its pool on one loop, so a ticket is matched or withdrawn there, never both.
/// Every ticket ends in exactly one push to its member: the view of a room, or `unqueued`.
///
/// In a game that takes late joins, the free seats of running matches are filled before a new match is made.
///
/// A change of the map empties every pool, and the sessions enter again.
class Matchmaker {
 public:
  Matchmaker(LoopContext& context, QueueWaits waits);

 private:
  struct Holder {
    SessionAddress address;
    std::vector<std::string> spent_lineups;
    std::vector<std::string> refused_by;
  };

  struct Queue {
    match::PortableSpec spec;
    Pool pool;
    boost::unordered_flat_map<MemberId, Holder> holders{};
    Millis next_search_at = 0;       // This is when the loops are next asked for free seats.
    std::shared_ptr<bool> search{};  // It is set while they are asked, and their answers count only if it still exists.
  };

  void enter(EnterQueue& message);
  void leave(const LeaveQueue& message);
  void match_all();
  void search_free_seats(const std::string& kind);
  void fill_free_seats(Queue& queue, const std::vector<FreeSeats>& rooms);
  void form_matches(Queue& queue);
  void seat(Queue& queue, Pool::Group group);

  LoopContext& context_;
  QueueWaits waits_;
  std::map<std::string, Queue> queues_;
  std::size_t rooms_made_ = 0;
  net::Timer timer_{[this] { match_all(); }};
};

}  // namespace parlor::services::lobby
