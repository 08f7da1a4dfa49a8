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
  SentViews::TickWriter ticks(views_, state, acks);
  interest_.update(state);
  deliveries.reserve(state.data().members.size());
  for (const match::Member& member : state.data().members) {
    if (!member.online) continue;
    std::string push = ticks.write(member.seat, 1);
    interest_.write_changes(*member.seat, push);
    deliveries.push_back({member.id, make_notice(Topic::tick, Data(std::move(push)))});
  }
}

}  // namespace parlor::replication
