#include "replication/entity_replicator.h"

#include "replication/view.h"

namespace parlor::replication {

EntityReplicator::EntityReplicator(const match::RoomState& state) : interest_(state.info().sight, state.data().seats) {
  views_.update_all(state);
}

NoticePtr EntityReplicator::restart(const match::RoomState& state, Viewer viewer) {
  views_.replace(state, viewer.value());
  interest_.forget(*viewer);
  return view_notice(state.data().room, whole_view(state, viewer));
}

/// Only the sender learns at once what an input did. The others learn it with the next tick.
void EntityReplicator::add_input(std::vector<Delivery>& deliveries, const match::RoomState& state, MemberId sender,
                                 const match::Effects& effects) {
  const match::Member* member = state.data().find(sender);
  if (!member) return;
  if (!effects.arrivals.empty()) return deliveries.push_back({sender, restart(state, member->seat)});
  const SentViews::SharedView before = views_.replace(state, *member->seat);
  if (NoticePtr patch = patch_between(before->node(), views_.at(*member->seat)))
    deliveries.push_back({sender, std::move(patch)});
}

void EntityReplicator::add_tick(std::vector<Delivery>& deliveries, const match::RoomState& state,
                                std::span<const Ack> acks) {
  interest_.update(state);
  const std::size_t first = deliveries.size();
  std::vector<Viewer> viewers;
  viewers.reserve(state.data().members.size());
  deliveries.reserve(state.data().members.size());
  for (const match::Member& member : state.data().members) {
    if (!member.online) continue;
    viewers.push_back(member.seat);
    deliveries.push_back({member.id, nullptr});
  }
  views_.tick(state, viewers, [&](std::size_t index, ViewChange& change) {
    std::string push = change.push(state.data().tick, viewers[index], acks, 1);
    interest_.write_changes(*viewers[index], push);
    deliveries[first + index].notice = make_notice(Topic::tick, Data(std::move(push)));
  });
}

}  // namespace parlor::replication
