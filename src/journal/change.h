#pragma once

#include "journal/outbox.h"
#include "match/room_state.h"
#include "store/tables/frames.h"
#include "store/tables/matches.h"
#include "store/tables/rooms.h"
#include "store/tables/tasks.h"

namespace parlor::journal {

/// What one input does to the database. It only writes, and touches no row that a service could hold for long.
struct Change {
  /// A seat's data as it is to be stored. With a reason, its stay ends.
  struct SeatData {
    std::int64_t stay;
    std::string sealed;
    std::optional<std::string> reason{};
  };
  struct ResultTask {
    store::Task task;
    std::vector<std::string> players;
  };

  std::string room;
  Millis now = 0;

  std::optional<store::Entry> entry{};
  std::optional<store::StoredFrame> frame{};
  std::optional<MemberId> departure{};
  std::vector<std::pair<MemberId, std::string>> arrivals{};  // Each comes with its player.
  std::vector<std::int64_t> begun_stays{};
  std::vector<SeatData> seat_data{};
  std::optional<store::StoredMatch> match{};
  Boxed<ResultTask> result_task{};
  std::vector<std::pair<std::int64_t, Announcement>> announcements{};
  std::vector<std::int64_t> deleted_journals{};
  std::optional<std::int64_t> pruned_journal{};
  // These two name a match with frame sync.
  Boxed<std::string> deleted_frames{};
  Boxed<std::string> deleted_frame_snapshots{};
  std::optional<store::Snapshot> snapshot{};
  bool closes_room = false;
  std::optional<std::string> ends_all_stays{};  // This is the reason.

  store::WriteCount count{};

  /// Does nothing if the seat has no stay. Throws if the game does.
  void save_seat_data(const match::RoomState& state, Seat seat);
  void operator()(store::Sql& sql) const;
};

}  // namespace parlor::journal
