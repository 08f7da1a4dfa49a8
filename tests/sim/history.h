#pragma once

#include <set>

#include "sim/client.h"
#include "sim/panorama.h"

namespace parlor::sim {

/// Every state that each room has had on the disk. A client may be shown only these, and only in their order.
///
/// While ticks run it may be shown one before the disk has it. Such a view is judged once the disk has passed its tick:
/// it must be there by then, unless a crash or a failed write has set the room back from at most 250 ms before it.
/// A room with frame sync is never ahead of the disk. The frame that it shows is left to frame_workload.cpp.
class History {
 public:
  explicit History(Schedule& schedule) : schedule_(schedule) {}

  void add(const match::RoomState& stored, bool by_tick);
  /// The server may have lost what came after this.
  void set_back(const match::RoomState& stored);

  /// Call it after each push that changes the client's copy.
  void check_view(const Client& client, bool by_tick);
  /// Judges the views that still wait, once nothing more will be stored.
  void close();

  /// Returns whether a client has the latest view of its room or, if ticks run, one that was stored after `since`.
  bool is_current(const Client& client, const match::RoomState& stored, Viewer seat, Millis since) const;

 private:
  struct Moment {
    int match = 0;
    std::int64_t tick = 0;
    auto operator<=>(const Moment&) const = default;
  };
  struct Version {
    Moment moment;
    Millis stored_at = 0;
    Data roster;
    std::map<Viewer, Data> match_views{};
    std::optional<Panorama> panorama{};
  };
  struct Sighting {
    int client = 0;
    Millis seen_at = 0;
    Moment moment;
    Viewer seat;
    Data roster;
    Data match_view;
    std::optional<replication::Entities> entities{};
  };
  struct Progress {
    std::size_t roster = 0;  // A client is sent these two parts of a change one after the other.
    std::size_t match_view = 0;
    Millis tick_stored_at = 0;
  };
  struct Room {
    std::string id;
    bool is_world = false;
    bool has_frames = false;
    std::int64_t max_lead = 0;  // This is counted in ticks.
    std::vector<Version> versions;
    std::set<MemberId> members;  // This includes those who have left.
    std::set<Moment> setbacks;
    std::vector<Sighting> early;
    std::map<int, Progress> clients;

    bool may_lead(Moment stored, Moment seen) const {
      return seen.match == stored.match && seen.tick <= stored.tick + max_lead;
    }
  };

  static bool shows(const Version& version, const Sighting& sighting);
  static void check_stored(Room& room, const Sighting& sighting);
  void judge(Room& room, const Sighting& sighting);

  Schedule& schedule_;
  std::map<std::string, Room> rooms_;
};

}  // namespace parlor::sim
