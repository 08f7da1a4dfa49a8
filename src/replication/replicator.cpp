#include "replication/replicator.h"

#include "protocol/game_data.h"
#include "replication/entity_replicator.h"
#include "replication/frame_replicator.h"
#include "replication/view_replicator.h"

namespace parlor::replication {
namespace {

struct EventData {
  std::string name;
  Data data;
};
PARLOR_FIELDS(EventData, name, data)

NoticePtr last_result(const match::RoomState& state, Seat seat) {
  const auto [match_id, result, rated] = decode<match::FinishedMatch>(state.data().last_match.node());
  return make_notice(Topic::result, encode(MatchEnd{state.data().room, std::string(state.info().name), match_id, seat,
                                                    result, rated}));
}

void add_comings_and_goings(std::vector<Delivery>& deliveries, const match::RoomState& state,
                            const match::Effects& effects) {
  if (const std::optional<match::Effects::Departure>& departure = effects.departure) {
    if (departure->lacks_result) deliveries.push_back({departure->member, last_result(state, *departure->vacated)});
    deliveries.push_back({departure->member, left_notice(state.data().room, departure->reason)});
  }
  for (const MemberId newcomer : effects.arrivals) {
    if (NoticePtr result = missed_result(state, *state.data().find(newcomer))) deliveries.push_back({newcomer, result});
  }
}

void add_events(std::vector<Delivery>& deliveries, const match::RoomState& state, const match::Effects& effects) {
  for (const match::Effects::Event& event : effects.events) {
    check_game_data(event.data.node());
    const NoticePtr notice = event_notice(event.name, event.data);
    for (const match::Member& member : state.data().members) {
      if (event.audience.includes(member.seat) && !state.delays(member.seat)) deliveries.push_back({member.id, notice});
    }
  }
}

void add_closing(std::vector<Delivery>& deliveries, const match::RoomState& state, const std::string& reason) {
  const NoticePtr left = left_notice(state.data().room, reason);
  for (const match::Member& member : state.data().members) {
    if (NoticePtr result = missed_result(state, member)) deliveries.push_back({member.id, result});
    deliveries.push_back({member.id, left});
  }
}

}  // namespace

NoticePtr event_notice(std::string name, Data data) {
  return make_notice(Topic::event, encode(EventData{std::move(name), std::move(data)}));
}

NoticePtr missed_result(const match::RoomState& state, const match::Member& member) {
  const bool is_on_show = state.data().phase == match::Phase::over && !state.data().closed;
  return member.may_lack_result && !is_on_show ? last_result(state, *member.seat) : nullptr;
}

std::unique_ptr<Replicator> Replicator::make(const match::RoomState& state, std::int64_t series) {
  if (state.info().is_world()) return std::make_unique<EntityReplicator>(state, series);
  if (state.info().frame_sync) return std::make_unique<FrameReplicator>(state, series);
  return std::make_unique<ViewReplicator>(state, series);
}

std::vector<Delivery> Replicator::publish(const match::RoomState& state, const match::Input& input,
                                          const match::Effects& effects, std::span<const Ack> acks,
                                          const MemberForms& forms) {
  const auto* close = std::get_if<match::Close>(&input.action);
  std::vector<Delivery> deliveries;
  add_comings_and_goings(deliveries, state, effects);
  if (std::holds_alternative<match::Tick>(input.action) && state.ticking()) {
    add_tick(deliveries, state, acks, forms);
  } else if (!close) {  // Closing has to work even for a game that fails to make a view.
    add_input(deliveries, state, input.member, effects, forms);
  }
  add_events(deliveries, state, effects);
  if (state.data().closed) add_closing(deliveries, state, close ? close->reason : "room_closed");
  return deliveries;
}

}  // namespace parlor::replication
