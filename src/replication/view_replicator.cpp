#include "replication/view_replicator.h"

#include <algorithm>

#include "replication/view.h"

namespace parlor::replication {

ViewReplicator::ViewReplicator(const match::RoomState& state) : roster_(encode(roster_of(state))) {
  if (!state.data().members.empty()) views_.update_all(state);
}

NoticePtr ViewReplicator::restart(const match::RoomState& state, Viewer viewer) {
  return view_notice(state.data().room, whole_view(state, viewer));
}

void ViewReplicator::add_input(std::vector<Delivery>& deliveries, const match::RoomState& state, MemberId /*sender*/,
                               const match::Effects& effects) {
  const NoticePtr roster_patch = effects.roster_changed ? update_roster(state) : nullptr;
  std::vector<NoticePtr> patches(state.data().seats + 1);
  if (effects.match_changed || !effects.arrivals.empty()) patches = views_.update_all(state);

  std::vector<NoticePtr> whole_views(patches.size());
  for (const match::Member& member : state.data().members) {
    const std::size_t slot = SentViews::slot_of(state, member.seat);
    const bool is_new = std::ranges::count(effects.arrivals, member.id) > 0;
    if (is_new || (member.policy.whole_views && (roster_patch || patches[slot]))) {
      if (!whole_views[slot]) whole_views[slot] = restart(state, member.seat);
      deliveries.push_back({member.id, whole_views[slot]});
      continue;
    }
    if (patches[slot]) deliveries.push_back({member.id, patches[slot]});
    if (roster_patch) deliveries.push_back({member.id, roster_patch});
  }
}

void ViewReplicator::add_tick(std::vector<Delivery>& deliveries, const match::RoomState& state,
                              std::span<const Ack> acks) {
  const std::vector<Viewer> viewers = viewers_of(state);
  std::vector<NoticePtr> pushes(state.data().seats + 1);
  views_.tick(state, viewers, [&](std::size_t index, ViewChange& change) {
    pushes[SentViews::slot_of(state, viewers[index])] =
        make_notice(Topic::tick, Data(change.push(state.data().tick, viewers[index], acks)));
  });
  deliveries.reserve(state.data().members.size());
  for (const match::Member& member : state.data().members) {
    const NoticePtr& push = pushes[SentViews::slot_of(state, member.seat)];
    deliveries.push_back({member.id, member.policy.whole_views ? restart(state, member.seat) : push});
  }
}

NoticePtr ViewReplicator::update_roster(const match::RoomState& state) {
  const Data before = std::exchange(roster_, encode(roster_of(state)));
  return patch_between(before.node(), roster_.node());
}

}  // namespace parlor::replication
