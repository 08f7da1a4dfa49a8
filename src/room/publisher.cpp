#include "room/publisher.h"

#include <algorithm>

#include "base/patch.h"
#include "room/interest.h"
#include "room/view.h"

namespace parlor::room {
namespace {

struct EventData {
  std::string name;
  Data data;
};
PARLOR_FIELDS(EventData, name, data)

std::size_t slot_of(const Table& table, Viewer viewer) { return viewer.value_or(table.state().seats); }

NoticePtr patch_between(Node before, Node after) {
  return before == after ? nullptr : make_notice(Topic::patch, diff(before, after));
}

NoticePtr last_result(const Table& table, Seat seat) {
  const auto [match_id, result, rated] = decode<FinishedMatch>(table.state().last_match.node());
  return make_notice(Topic::result, encode(MatchEnd{table.state().room, std::string(table.info().name), match_id, seat,
                                                    result, rated}));
}

void add_events(std::vector<Delivery>& deliveries, const Table& table, const Effects& effects) {
  for (const Effects::Event& event : effects.events) {
    vet_game_data(event.data.node());
    const NoticePtr notice = make_notice(Topic::event, encode(EventData{event.name, event.data}));
    for (const Member& member : table.state().members) {
      if (event.audience.includes(member.seat)) deliveries.push_back({member.id, notice});
    }
  }
}

}  // namespace

NoticePtr missed_result(const Table& table, const Member& member) {
  const bool is_on_show = table.state().phase == Phase::over && !table.state().closed;
  return member.may_lack_result && !is_on_show ? last_result(table, *member.seat) : nullptr;
}

Publisher::Publisher(const Table& table) : roster_(encode(roster_of(table))) {
  if (table.info().is_world()) interest_ = std::make_unique<Interest>(table.info().sight, table.state().seats);
  if (interest_ || !table.state().members.empty()) stage_patches(table);
}

Publisher::Publisher(Publisher&&) noexcept = default;
Publisher& Publisher::operator=(Publisher&&) noexcept = default;
Publisher::~Publisher() = default;

NoticePtr Publisher::whole(const Table& table, Viewer viewer) {
  if (interest_) {
    const Data stage = encode(stage_of(table, viewer));
    vet_game_data(stage.node());
    stages_[*viewer] = stage.encoded();
    interest_->forget(*viewer);
  }
  return make_notice(Topic::view, whole_view(table, viewer));
}

bool Publisher::are_in_sight(Viewer one, Viewer other) const {
  return !interest_ || interest_->are_in_sight(one.value(), other.value());
}

std::vector<Delivery> Publisher::publish(const Table& table, const Input& input, const Effects& effects,
                                         std::span<const Ack> acks) {
  const TableState& state = table.state();
  const auto* close = std::get_if<Close>(&input.action);
  std::vector<Delivery> deliveries;

  const auto dismiss = [&](MemberId member, const std::string& reason) {
    deliveries.push_back({member, make_notice(Topic::left, encode(Left{state.room, reason}))});
  };
  if (const std::optional<Effects::Departure>& departure = effects.departure) {
    if (departure->lacks_result) deliveries.push_back({departure->member, last_result(table, *departure->vacated)});
    dismiss(departure->member, departure->reason);
  }
  for (const MemberId newcomer : effects.arrivals) {
    if (NoticePtr result = missed_result(table, *state.find(newcomer))) deliveries.push_back({newcomer, result});
  }
  if (std::holds_alternative<Tick>(input.action) && table.ticking()) {
    add_ticks(deliveries, table, acks);
  } else if (!close && interest_) {
    add_own_view(deliveries, table, input.member, effects);
  } else if (!close) {
    add_views(deliveries, table, effects);
  }
  add_events(deliveries, table, effects);
  if (state.closed) {
    for (const Member& member : state.members) {
      if (NoticePtr result = missed_result(table, member)) deliveries.push_back({member.id, result});
      dismiss(member.id, close ? close->reason : "room_closed");
    }
  }
  return deliveries;
}

void Publisher::add_views(std::vector<Delivery>& deliveries, const Table& table, const Effects& effects) {
  const NoticePtr roster = effects.roster_changed ? roster_patch(table) : nullptr;
  std::vector<NoticePtr> stages(table.state().seats + 1);
  if (effects.match_changed || !effects.arrivals.empty()) stages = stage_patches(table);

  std::vector<NoticePtr> wholes(stages.size());
  for (const Member& member : table.state().members) {
    const std::size_t slot = slot_of(table, member.seat);
    const bool is_new = std::ranges::count(effects.arrivals, member.id) > 0;
    if (is_new || (member.policy.whole_views && (roster || stages[slot]))) {
      if (!wholes[slot]) wholes[slot] = make_notice(Topic::view, whole_view(table, member.seat));
      deliveries.push_back({member.id, wholes[slot]});
      continue;
    }
    if (stages[slot]) deliveries.push_back({member.id, stages[slot]});
    if (roster) deliveries.push_back({member.id, roster});
  }
}

/// In a world only the sender learns at once what an input did; the rest do with the next tick.
void Publisher::add_own_view(std::vector<Delivery>& deliveries, const Table& table, MemberId sender,
                             const Effects& effects) {
  const Member* member = table.state().find(sender);
  if (!member) return;
  if (!effects.arrivals.empty()) return deliveries.push_back({sender, whole(table, member->seat)});
  const Data stage = encode(stage_of(table, member->seat));
  vet_game_data(stage.node());
  const std::string before = std::exchange(stages_[*member->seat], stage.encoded());
  if (NoticePtr patch = patch_between(Node(before), stage.node())) deliveries.push_back({sender, std::move(patch)});
}

/// A tick changes only the game's own view, so nothing else is encoded or compared.
void Publisher::add_ticks(std::vector<Delivery>& deliveries, const Table& table, std::span<const Ack> acks) {
  struct {
    std::string before;
    Data after;
    Data patch;
  } last;
  const auto tick_for = [&](Viewer viewer) {
    std::string& stage = stages_[slot_of(table, viewer)];
    const std::string_view before = Node(stage).find("view")->encoded();
    Data after = table.view(viewer);
    if (before != last.before || after != last.after) {
      last.before = before;
      last.after = std::move(after);
      last.patch = diff(Node(before), last.after.node());
      vet_game_change(last.after.node(), last.patch.node());
    }
    stage.replace(stage.size() - before.size(), before.size(), last.after.encoded());

    std::string push;
    push.reserve(last.patch.size() + 16);
    Writer out(push);
    out.list(!viewer ? 2 : interest_ ? 5 : 4).integer(table.state().tick).value(last.patch.node());
    const Ack ack = viewer && !acks.empty() ? acks[*viewer] : Ack();
    if (viewer) out.integer(ack.seq).integer(ack.spare);
    if (interest_) interest_->tell(*viewer, push);
    return make_notice(Topic::tick, Data(std::move(push)));
  };

  if (interest_) interest_->survey(table);
  deliveries.reserve(table.state().members.size());
  NoticePtr for_watchers;
  for (const Member& member : table.state().members) {
    if (interest_ && !member.online) continue;
    if (!member.seat && !for_watchers) for_watchers = tick_for(std::nullopt);
    NoticePtr notice = member.seat ? tick_for(member.seat) : for_watchers;
    if (member.policy.whole_views && !interest_) notice = make_notice(Topic::view, whole_view(table, member.seat));
    deliveries.push_back({member.id, std::move(notice)});
  }
}

NoticePtr Publisher::roster_patch(const Table& table) {
  const Data before = std::exchange(roster_, encode(roster_of(table)));
  return patch_between(before.node(), roster_.node());
}

std::vector<NoticePtr> Publisher::stage_patches(const Table& table) {
  const std::size_t slots = table.state().seats + 1;
  std::vector<std::string> before = std::exchange(stages_, std::vector<std::string>(slots));
  before.resize(slots);
  std::vector<NoticePtr> patches(slots);
  std::optional<std::size_t> previous;
  for (const Member& member : table.state().members) {
    const std::size_t slot = slot_of(table, member.seat);
    if (!stages_[slot].empty()) continue;
    const Data stage = encode(stage_of(table, member.seat));
    stages_[slot] = stage.encoded();
    // In a game without secrets every viewer makes the same step, and one patch serves them all.
    const bool same_step = previous && before[*previous] == before[slot] && stages_[*previous] == stages_[slot];
    if (!same_step) vet_game_data(stage.node());
    if (!before[slot].empty())
      patches[slot] = same_step ? patches[*previous] : patch_between(Node(before[slot]), stage.node());
    previous = slot;
  }
  return patches;
}

}  // namespace parlor::room
