#pragma once

#include "replication/replicator.h"

namespace parlor::replication {

/// In a game without secrets every viewer sees the same, so slots share their views.
using SharedView = std::shared_ptr<const Data>;

/// What one tick does to the game's view, for all the viewers that see the same before it and after it.
class ViewChange {
 public:
  /// All four must outlive it. `before` is the game's view in `match_view_before`.
  ViewChange(const match::RoomState& state, const SharedView& match_view_before, Node before, Node after)
      : state_(state), match_view_before_(match_view_before), before_(before), after_(after) {}

  const SharedView& match_view_before() const { return match_view_before_; }
  Node before() const { return before_; }

  /// Returns the viewer's `tick` push. The caller appends `more_items` to it. Throws if the view cannot be sent.
  std::string push(PatchForm form, Viewer viewer, std::span<const Ack> acks, std::size_t more_items = 0);
  /// Does the same in the cumulative form. The earlier game views must outlive this object.
  std::string push(std::span<const Node> earlier, Viewer viewer, std::span<const Ack> acks, std::size_t more_items = 0);

 private:
  struct CumulativePatch {
    std::span<const Node> earlier;
    Data patch;
  };

  Data make_patch(PatchForm form) const;
  std::string push_of(const Data& patch, Viewer viewer, std::span<const Ack> acks, std::size_t more_items) const;

  const match::RoomState& state_;
  const SharedView& match_view_before_;
  Node before_;
  Node after_;

  // Each patch is made when it is first needed.
  std::optional<Data> plain_;
  std::optional<Data> compact_;
  std::vector<CumulativePatch> cumulative_;
};

/// The MatchView that each seat was last sent, and one for all the watchers. So the game is asked for views in
/// proportion to its seats, whatever the audience.
class SentViews {
 public:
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

  /// Takes a viewer's place in the list, and what has changed for it.
  using TakeChange = std::function<void(std::size_t index, ViewChange& change)>;
  /// Moves these viewers on by a tick. That changes only the game's own view, so nothing else is encoded or compared.
  void tick(const match::RoomState& state, const std::vector<Viewer>& viewers, const TakeChange& take);

 private:
  std::vector<SharedView> views_;  // They are null where nobody looks.
};

/// Returns the members' seats in their order, and then one viewer for all the watchers, if there are any.
std::vector<Viewer> viewers_of(const match::RoomState& state);

/// Returns null if the two are the same.
NoticePtr patch_between(Node before, Node after);

}  // namespace parlor::replication
