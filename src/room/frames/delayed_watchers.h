#pragma once

#include "journal/frame_pages.h"
#include "room/room_core.h"

namespace parlor::room {

/// Sends a match's frames to its watchers, some time after its players have had them. It reads them from the database
/// a page ahead, so a long delay takes no more memory than a short one, and none while nobody watches.
class DelayedWatchers {
 public:
  explicit DelayedWatchers(RoomCore& room) : room_(room) {}

  /// The watcher is being sent a whole view. `released` is the last frame that the players have been sent.
  void add(MemberId watcher, std::int64_t released);
  /// Call it after each frame that the players are sent.
  void on_frame(std::int64_t released);
  /// Call it when a member has left.
  void review();

 private:
  void send_due_frames();
  void read_ahead();
  void take_page(journal::FramePage page);

  RoomCore& room_;
  boost::container::flat_map<MemberId, std::int64_t> watchers_;  // Each has the last frame that its view showed.
  std::int64_t released_ = 0;
  std::int64_t sent_ = 0;
  std::vector<NoticePtr> ahead_;   // These follow frame `sent_`. The next one is the last.
  std::shared_ptr<bool> reading_;  // A read that is under way has a weak pointer to this.
};

}  // namespace parlor::room
