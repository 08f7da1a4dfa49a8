#include "replication/entity_replicator.h"

#include "replication/view.h"

namespace parlor::replication {

EntityReplicator::EntityReplicator(const match::RoomState& state, std::int64_t series)
    : cumulative_(series), interest_(state) {
  views_.update_all(state);
}

NoticePtr EntityReplicator::restart(const match::RoomState& state, Viewer viewer, PatchForm form) {
  views_.replace(state, viewer.value());
  interest_.forget(*viewer);
  return whole_view_notice(state, viewer, form);
}

/// Only the sender learns at once what an input did. The others learn it with the next tick.
void EntityReplicator::add_input(std::vector<Delivery>& deliveries, const match::RoomState& state, MemberId sender,
                                 const match::Effects& effects, const MemberForms& forms) {
  const match::Member* member = state.data().find(sender);
  if (!member) return;
  if (!effects.arrivals.empty()) return deliveries.push_back({sender, restart(state, member->seat, forms.of(sender))});
  const SharedView before = views_.replace(state, *member->seat);
  if (NoticePtr patch = patch_between(before->node(), views_.at(*member->seat)))
    deliveries.push_back({sender, std::move(patch)});
}

void EntityReplicator::add_tick(std::vector<Delivery>& deliveries, const match::RoomState& state,
                                std::span<const Ack> acks, const MemberForms& forms) {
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
  cumulative_.begin_tick(state);
  views_.tick(state, viewers, [&](std::size_t index, ViewChange& change) {
    Delivery& delivery = deliveries[first + index];
    const PatchForm form = forms.of(delivery.member);
    const Viewer viewer = viewers[index];
    if (form == PatchForm::cumulative) {
      const CumulativeTick tick = cumulative_.add(state, delivery.member, viewer, change);
      std::string push = change.push(tick.earlier, viewer, acks, 1);
      interest_.write_cumulative(*viewer, tick.applied, tick.may_be_lost, push);
      delivery.notice = tick.notice(std::move(push));
    } else {
      std::string push = change.push(form, viewer, acks, 1);
      interest_.write_changes(*viewer, form, push);
      delivery.notice = tick_notice(std::move(push), form);
    }
  });
  cumulative_.end_tick(state);
}

}  // namespace parlor::replication
