#pragma once

#include "replication/replicator.h"

namespace parlor::replication {

/// What one tick does to the game's view, for all the viewers that see the same before it and after it.
class ViewChange {
 public:
  /// All three must outlive it.
  ViewChange(const match::RoomState& state, Node before, Node after) : state_(state), before_(before), after_(after) {}

  /// Returns the viewer's `tick` push. The caller appends `more_items` to it. Throws if the view cannot be sent.
  std::string push(PatchForm form, Viewer viewer, std::span<const Ack> acks, std::size_t more_items = 0);

 private:
  Data make_patch(PatchForm form) const;

  const match::RoomState& state_;
  Node before_;
  Node after_;
  std::array<std::optional<Data>, patch_forms> patches_;  // Each is made when it is first needed.
};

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
