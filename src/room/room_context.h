#pragma once

#include "cluster/messenger.h"
#include "journal/journal.h"
#include "room/chat_log.h"
#include "room/cost_reporter.h"
#include "room/pacing/bot_job.h"
#include "room/pacing/tick_clock.h"
#include "room/seat_hooks.h"
#include "room/settings.h"
#include "room/slow_rooms.h"
#include "store/db_client.h"

namespace parlor::room {

class Room;

/// Who is led to a room's free seats.
enum class Vacancy : std::uint8_t { none, for_anyone, for_queue };

/// What a room asks of the registry that holds it.
class RoomOwner {
 public:
  virtual void set_vacancy(Room& room, Vacancy vacancy, bool is_open) = 0;
  virtual void set_listing(Room& room, bool listed) = 0;
  /// Destroys the room.
  virtual void remove(const std::string& room) = 0;
  /// Asks the member's node whether it is alive, and later calls Room::end_ping().
  virtual void ping(const std::string& room, const SessionAddress& member) = 0;
  /// The room has stored something in the outbox. `quitters` had left a match that has now ended.
  virtual void announced(const std::vector<std::string>& quitters) = 0;

 protected:
  ~RoomOwner() = default;
};

struct FrameCounts {
  std::int64_t divergences = 0;
  std::int64_t disputed_matches = 0;
};

/// What the rooms of one loop share.
struct RoomContext {
  RoomOwner& owner;
  net::Loop& loop;
  const cluster::Messenger& messenger;
  SessionSender& sender;
  store::DbClient& db;
  SeatHooks& hooks;
  RoomSettings settings;
  journal::JournalContext journal;
  BotPool bots;
  Random entropy;

  CostReporter costs{loop, sender};
  TickLag tick_lag{};
  FrameCounts frame_counts{};
  SlowRooms slow_rooms{};
  ChatLog chat_log{};
  std::map<std::string, int> upgrades_failed_in_a_row{};  // The key is the game.
  std::int64_t tick_rooms_made = 0;
  bool is_in_room = false;  // A room's code is running.

  /// A series of ticks must differ from those that its room had before, also on another node or before a restart.
  std::int64_t new_series() { return static_cast<std::int64_t>(entropy.next() >> 2U); }
};

}  // namespace parlor::room
