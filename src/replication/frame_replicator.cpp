#include "replication/frame_replicator.h"

namespace parlor::replication {

void FrameReplicator::add_input(std::vector<Delivery>& deliveries, const match::RoomState& state, MemberId sender,
                                const match::Effects& effects, const MemberForms& forms) {
  if (effects.frame) {
    const NoticePtr frame = make_notice(Topic::frame, *effects.frame);
    deliveries.reserve(state.data().members.size());
    for (const match::Member& member : state.data().members) {
      if (!state.delays(member.seat)) deliveries.push_back({member.id, frame});
    }
    if (!effects.match_ended) return;
  }
  ViewReplicator::add_input(deliveries, state, sender, effects, forms);
  if (effects.match_ended && state.delays(std::nullopt)) end_delay(deliveries, state);
}

/// A whole view tells the watchers to fetch the frames that they have not had.
void FrameReplicator::end_delay(std::vector<Delivery>& deliveries, const match::RoomState& state) {
  const NoticePtr view = restart(state, std::nullopt, PatchForm::plain);
  for (const match::Member& member : state.data().members) {
    if (member.seat) continue;
    std::erase_if(deliveries,
                  [&](const Delivery& sent) { return sent.member == member.id && sent.notice->shows_room(); });
    deliveries.push_back({member.id, view});
  }
}

}  // namespace parlor::replication
