#include "replication/replicator.h"

#include <algorithm>

#include "base/patch.h"
#include "replication/interest.h"
#include "replication/view.h"

namespace parlor::replication {
namespace {

struct EventData {
  std::string name;
  Data data;
};
PARLOR_FIELDS(EventData, name, data)

std::size_t slot_of(const match::RoomState& state, Viewer viewer) { return viewer.value_or(state.data().seats); }

NoticePtr patch_between(Node before, Node after) {
  return before == after ? nullptr : make_notice(Topic::patch, diff(before, after));
}

NoticePtr last_result(const match::RoomState& state, Seat seat) {
  const auto [match_id, result, rated] = decode<match::FinishedMatch>(state.data().last_match.node());
  return make_notice(Topic::result, encode(MatchEnd{state.data().room, std::string(state.info().name), match_id, seat,
                                                    result, rated}));
}

void add_events(std::vector<Delivery>& deliveries, const match::RoomState& state, const match::Effects& effects) {
  for (const match::Effects::Event& event : effects.events) {
    check_game_data(event.data.node());
    const NoticePtr notice = make_notice(Topic::event, encode(EventData{event.name, event.data}));
    for (const match::Member& member : state.data().members) {
      if (event.audience.includes(member.seat)) deliveries.push_back({member.id, notice});
    }
  }
}

}  // namespace

NoticePtr missed_result(const match::RoomState& state, const match::Member& member) {
  const bool is_on_show = state.data().phase == match::Phase::over && !state.data().closed;
  return member.may_lack_result && !is_on_show ? last_result(state, *member.seat) : nullptr;
}

Replicator::Replicator(const match::RoomState& state) : roster_(encode(roster_of(state))) {
  if (state.info().is_world()) interest_ = std::make_unique<Interest>(state.info().sight, state.data().seats);
  if (interest_ || !state.data().members.empty()) stage_patches(state);
}

Replicator::Replicator(Replicator&&) noexcept = default;
Replicator& Replicator::operator=(Replicator&&) noexcept = default;
Replicator::~Replicator() = default;

NoticePtr Replicator::whole(const match::RoomState& state, Viewer viewer) {
  if (interest_) {
    const Data stage = encode(match_view_of(state, viewer));
    check_game_data(stage.node());
    stages_[*viewer] = stage.encoded();
    interest_->forget(*viewer);
  }
  return make_notice(Topic::view, whole_view(state, viewer));
}

bool Replicator::are_in_sight(Viewer one, Viewer other) const {
  return !interest_ || interest_->are_in_sight(one.value(), other.value());
}

std::vector<Delivery> Replicator::publish(const match::RoomState& state, const match::Input& input,
                                          const match::Effects& effects, std::span<const Ack> acks) {
  const match::RoomData& data = state.data();
  const auto* close = std::get_if<match::Close>(&input.action);
  std::vector<Delivery> deliveries;

  const auto dismiss = [&](MemberId member, const std::string& reason) {
    deliveries.push_back({member, make_notice(Topic::left, encode(Left{data.room, reason}))});
  };
  if (const std::optional<match::Effects::Departure>& departure = effects.departure) {
    if (departure->lacks_result) deliveries.push_back({departure->member, last_result(state, *departure->vacated)});
    dismiss(departure->member, departure->reason);
  }
  for (const MemberId newcomer : effects.arrivals) {
    if (NoticePtr result = missed_result(state, *data.find(newcomer))) deliveries.push_back({newcomer, result});
  }
  if (std::holds_alternative<match::Tick>(input.action) && state.ticking()) {
    add_ticks(deliveries, state, acks);
  } else if (!close && interest_) {
    add_own_view(deliveries, state, input.member, effects);
  } else if (!close) {
    add_views(deliveries, state, effects);
  }
  add_events(deliveries, state, effects);
  if (data.closed) {
    for (const match::Member& member : data.members) {
      if (NoticePtr result = missed_result(state, member)) deliveries.push_back({member.id, result});
      dismiss(member.id, close ? close->reason : "room_closed");
    }
  }
  return deliveries;
}

void Replicator::add_views(std::vector<Delivery>& deliveries, const match::RoomState& state,
                           const match::Effects& effects) {
  const NoticePtr roster = effects.roster_changed ? roster_patch(state) : nullptr;
  std::vector<NoticePtr> stages(state.data().seats + 1);
  if (effects.match_changed || !effects.arrivals.empty()) stages = stage_patches(state);

  std::vector<NoticePtr> wholes(stages.size());
  for (const match::Member& member : state.data().members) {
    const std::size_t slot = slot_of(state, member.seat);
    const bool is_new = std::ranges::count(effects.arrivals, member.id) > 0;
    if (is_new || (member.policy.whole_views && (roster || stages[slot]))) {
      if (!wholes[slot]) wholes[slot] = make_notice(Topic::view, whole_view(state, member.seat));
      deliveries.push_back({member.id, wholes[slot]});
      continue;
    }
    if (stages[slot]) deliveries.push_back({member.id, stages[slot]});
    if (roster) deliveries.push_back({member.id, roster});
  }
}

/// In a world only the sender learns at once what an input did; the rest do with the next tick.
void Replicator::add_own_view(std::vector<Delivery>& deliveries, const match::RoomState& state, MemberId sender,
                              const match::Effects& effects) {
  const match::Member* member = state.data().find(sender);
  if (!member) return;
  if (!effects.arrivals.empty()) return deliveries.push_back({sender, whole(state, member->seat)});
  const Data stage = encode(match_view_of(state, member->seat));
  check_game_data(stage.node());
  const std::string before = std::exchange(stages_[*member->seat], stage.encoded());
  if (NoticePtr patch = patch_between(Node(before), stage.node())) deliveries.push_back({sender, std::move(patch)});
}

/// A tick changes only the game's own view, so nothing else is encoded or compared.
void Replicator::add_ticks(std::vector<Delivery>& deliveries, const match::RoomState& state,
                           std::span<const Ack> acks) {
  struct {
    std::string before;
    Data after;
    Data patch;
  } last;
  const auto tick_for = [&](Viewer viewer) {
    std::string& stage = stages_[slot_of(state, viewer)];
    const std::string_view before = Node(stage).find("view")->encoded();
    Data after = state.view(viewer);
    if (before != last.before || after != last.after) {
      last.before = before;
      last.after = std::move(after);
      last.patch = diff(Node(before), last.after.node());
      check_game_change(last.after.node(), last.patch.node());
    }
    stage.replace(stage.size() - before.size(), before.size(), last.after.encoded());

    std::string push;
    push.reserve(last.patch.size() + 16);
    Writer out(push);
    out.list(!viewer ? 2 : interest_ ? 5 : 4).integer(state.data().tick).value(last.patch.node());
    const Ack ack = viewer && !acks.empty() ? acks[*viewer] : Ack();
    if (viewer) out.integer(ack.seq).integer(ack.spare);
    if (interest_) interest_->tell(*viewer, push);
    return make_notice(Topic::tick, Data(std::move(push)));
  };

  if (interest_) interest_->survey(state);
  deliveries.reserve(state.data().members.size());
  NoticePtr for_watchers;
  for (const match::Member& member : state.data().members) {
    if (interest_ && !member.online) continue;
    if (!member.seat && !for_watchers) for_watchers = tick_for(std::nullopt);
    NoticePtr notice = member.seat ? tick_for(member.seat) : for_watchers;
    if (member.policy.whole_views && !interest_) notice = make_notice(Topic::view, whole_view(state, member.seat));
    deliveries.push_back({member.id, std::move(notice)});
  }
}

NoticePtr Replicator::roster_patch(const match::RoomState& state) {
  const Data before = std::exchange(roster_, encode(roster_of(state)));
  return patch_between(before.node(), roster_.node());
}

std::vector<NoticePtr> Replicator::stage_patches(const match::RoomState& state) {
  const std::size_t slots = state.data().seats + 1;
  std::vector<std::string> before = std::exchange(stages_, std::vector<std::string>(slots));
  before.resize(slots);
  std::vector<NoticePtr> patches(slots);
  std::optional<std::size_t> previous;
  for (const match::Member& member : state.data().members) {
    const std::size_t slot = slot_of(state, member.seat);
    if (!stages_[slot].empty()) continue;
    const Data stage = encode(match_view_of(state, member.seat));
    stages_[slot] = stage.encoded();
    // In a game without secrets every viewer makes the same step, and one patch serves them all.
    const bool same_step = previous && before[*previous] == before[slot] && stages_[*previous] == stages_[slot];
    if (!same_step) check_game_data(stage.node());
    if (!before[slot].empty())
      patches[slot] = same_step ? patches[*previous] : patch_between(Node(before[slot]), stage.node());
    previous = slot;
  }
  return patches;
}

}  // namespace parlor::replication
