#pragma once

#include "replication/replicator.h"

namespace parlor::replication {

/// The MatchView that each seat was last sent, and one for all the watchers. So the game is asked for views in
/// proportion to its seats, whatever the audience.
class SentViews {
 public:
  /// In a game without secrets every viewer sees the same, so slots share their views.
  using SharedView = std::shared_ptr<const Data>;

  /// A viewer's place in the lists of this class: the seats come first, and then the watchers.
  static std::size_t slot_of(const match::RoomState& state, Viewer viewer) {
    return viewer.value_or(state.data().seats);
  }

  /// Makes the view of each slot that has a member. Returns the patches by slot, with null where nothing has changed
  /// or nothing was sent before.
  std::vector<NoticePtr> update_all(const match::RoomState& state);

  /// Makes one seat's view, and returns the one that it replaces.
  SharedView replace(const match::RoomState& state, Seat seat);
  Node at(std::size_t slot) const { return views_[slot]->node(); }

  /// Makes the pushes of one tick. A tick changes only the game's own view, so nothing else is encoded or compared.
  class TickWriter {
   public:
    TickWriter(SentViews& views, const match::RoomState& state, std::span<const Ack> acks)
        : views_(views), state_(state), acks_(acks) {}

    /// Returns the viewer's push. The caller appends `more_items` to it.
    std::string write(Viewer viewer, std::size_t more_items = 0);

   private:
    SentViews& views_;
    const match::RoomState& state_;
    std::span<const Ack> acks_;

    // In a game without secrets every viewer makes the same step, so the last patch is kept for the next viewer.
    SharedView before_;
    SharedView after_;
    Data game_view_;
    Data patch_;
  };

 private:
  std::vector<SharedView> views_;  // They are null where nobody looks.
};

/// Returns null if the two are the same.
NoticePtr patch_between(Node before, Node after);

}  // namespace parlor::replication
