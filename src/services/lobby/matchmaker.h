#pragma once

#include "services/lobby/pool.h"
#include "services/loop_context.h"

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
};
PARLOR_FIELDS(EnterQueue, kind, spec, from, player, rating, allows_bots, waited_ms, spent_lineups)

/// It does nothing if the ticket has been matched.
struct LeaveQueue {
  static constexpr std::string_view name = "leave_queue";
  std::string kind;
  SessionAddress from;
  std::string reason;
};
PARLOR_FIELDS(LeaveQueue, kind, from, reason)

/// It tells a session that its ticket will not be matched.
struct EndTicket {
  static constexpr std::string_view name = "end_ticket";
  SessionAddress to;
  std::string reason;
};
PARLOR_FIELDS(EndTicket, to, reason)

/// The queue. Each kind of room has its pool on one loop, so a ticket is matched or withdrawn there, never both.
/// Every ticket ends in exactly one push to its member: the view of a room, or `unqueued`.
///
/// A change of the map empties every pool, and the sessions enter again.
class Matchmaker {
 public:
  Matchmaker(LoopContext& context, Millis bots_after_ms);

 private:
  struct Holder {
    SessionAddress address;
    std::vector<std::string> spent_lineups;
  };

  struct Queue {
    match::PortableSpec spec;
    Pool pool;
    boost::unordered_flat_map<MemberId, Holder> holders{};
  };

  void enter(EnterQueue& message);
  void leave(const LeaveQueue& message);
  void match_all();
  void seat(Queue& queue, Pool::Group group);

  LoopContext& context_;
  Millis bots_after_ms_;
  std::map<std::string, Queue> queues_;
  std::size_t rooms_made_ = 0;
  net::Timer timer_{[this] { match_all(); }};
};

}  // namespace parlor::services::lobby
