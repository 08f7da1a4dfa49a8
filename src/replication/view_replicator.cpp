#include "replication/view_replicator.h"

#include <algorithm>

#include "replication/view.h"

namespace parlor::replication {
namespace {

/// Keeps a notice for each form, so that all the watchers that take one form share it.
class NoticeByForm {
 public:
  const NoticePtr& get(PatchForm form, const auto& make) {
    NoticePtr& notice = notices_[static_cast<std::size_t>(form)];
    if (!notice) notice = make();
    return notice;
  }

 private:
  std::array<NoticePtr, patch_forms> notices_;
};

/// Lets the watchers whose cumulative ticks are the same share a notice.
class CumulativeNotices {
 public:
  const NoticePtr& get(const CumulativeTick& tick, const auto& make) {
    NoticePtr& notice = notices_[{tick.earlier.size(), tick.may_be_lost}];
    if (!notice) notice = make();
    return notice;
  }

 private:
  std::map<std::pair<std::size_t, bool>, NoticePtr> notices_;
};

}  // namespace

ViewReplicator::ViewReplicator(const match::RoomState& state, std::int64_t series)
    : roster_(encode(roster_of(state))), cumulative_(series) {
  if (!state.data().members.empty()) views_.update_all(state);
}

NoticePtr ViewReplicator::restart(const match::RoomState& state, Viewer viewer, PatchForm form) {
  return whole_view_notice(state, viewer, form);
}

void ViewReplicator::add_input(std::vector<Delivery>& deliveries, const match::RoomState& state, MemberId /*sender*/,
                               const match::Effects& effects, const MemberForms& forms) {
  const NoticePtr roster_patch = effects.roster_changed ? update_roster(state) : nullptr;
  std::vector<NoticePtr> patches(state.data().seats + 1);
  if (effects.match_changed || !effects.arrivals.empty()) patches = views_.update_all(state);

  NoticeByForm for_watchers;
  for (const match::Member& member : state.data().members) {
    const std::size_t slot = SentViews::slot_of(state, member.seat);
    const bool is_new = std::ranges::count(effects.arrivals, member.id) > 0;
    if (is_new || (member.policy.whole_views && (roster_patch || patches[slot]))) {
      const PatchForm form = forms.of(member.id);
      const auto whole = [&] { return restart(state, member.seat, form); };
      deliveries.push_back({member.id, member.seat ? whole() : for_watchers.get(form, whole)});
      continue;
    }
    if (patches[slot]) deliveries.push_back({member.id, patches[slot]});
    if (roster_patch) deliveries.push_back({member.id, roster_patch});
  }
}

void ViewReplicator::add_tick(std::vector<Delivery>& deliveries, const match::RoomState& state,
                              std::span<const Ack> acks, const MemberForms& forms) {
  const std::vector<match::Member>& members = state.data().members;
  const std::vector<Viewer> viewers = viewers_of(state);
  NoticeByForm for_watchers;
  CumulativeNotices cumulative_for_watchers;
  const auto tick_for = [&](const match::Member& member, PatchForm form, ViewChange& change) {
    if (form != PatchForm::cumulative) {
      const auto make = [&] { return tick_notice(change.push(form, member.seat, acks), form); };
      return member.seat ? make() : for_watchers.get(form, make);
    }
    const CumulativeTick tick = cumulative_.add(state, member.id, member.seat, change);
    const auto make = [&] { return tick.notice(change.push(tick.earlier, member.seat, acks)); };
    return member.seat ? make() : cumulative_for_watchers.get(tick, make);
  };
  const auto send = [&](const match::Member& member, ViewChange& change) {
    const PatchForm form = forms.of(member.id);
    NoticePtr notice = tick_for(member, form, change);
    // Its push is made all the same, because that checks the view.
    if (member.policy.whole_views) notice = restart(state, member.seat, form);
    deliveries.push_back({member.id, std::move(notice)});
  };

  deliveries.reserve(members.size());
  auto player = members.begin();
  cumulative_.begin_tick(state);
  views_.tick(state, viewers, [&](std::size_t index, ViewChange& change) {
    if (viewers[index]) {
      player = std::ranges::find(player, members.end(), viewers[index], &match::Member::seat);
      return send(*player, change);
    }
    for (const match::Member& member : members) {
      if (!member.seat) send(member, change);
    }
  });
  cumulative_.end_tick(state);
}

NoticePtr ViewReplicator::update_roster(const match::RoomState& state) {
  const Data before = std::exchange(roster_, encode(roster_of(state)));
  return patch_between(before.node(), roster_.node());
}

}  // namespace parlor::replication
