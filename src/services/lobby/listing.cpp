#include "services/lobby/listing.h"

#include <algorithm>

#include "match/properties.h"

namespace parlor::services::lobby {
namespace {

/// A loop answers with a RoomList too. Its `next` is the last room that it has looked at, if it stopped early.
struct FirstRooms {
  static constexpr std::string_view name = "list";
  using Answer = RoomList;
  ListArgs wanted;
  std::size_t count = 0;
};
PARLOR_FIELDS(FirstRooms, wanted, count)

RoomSummary summary_of(const match::RoomState& state) {
  const match::RoomData& data = state.data();
  const bool is_for_queue = data.rated && data.phase == match::Phase::playing;
  return {data.first_players(),
          data.room,
          std::string(state.info().name),
          data.options,
          data.policy.turn_ms,
          data.phase,
          data.seats,
          data.people_seated() + data.bots(),
          data.watchers(),
          is_for_queue ? 0 : state.free_seats(),
          data.is_locked(),
          data.extra().properties};
}

bool is_wanted(const match::RoomState& state, const ListArgs& wanted) {
  const match::RoomData& data = state.data();
  return !state.is_deserted() &&
         (!wanted.properties || match::has_entries(data.extra().properties.node(), wanted.properties->node())) &&
         (!wanted.options || match::has_entries(data.options.node(), wanted.options->node()));
}

void stop_at(RoomList& page, const std::string& room) {
  if (!page.next || room < *page.next) page.next = room;
}

RoomList first_rooms(const room::Rooms& rooms, const FirstRooms& asked) {
  constexpr std::size_t max_looked_at = 5000;  // A search that finds little must not hold the loop up.
  RoomList page;
  for (const auto& [game, listed] : rooms.listed()) {
    if (asked.wanted.game && *asked.wanted.game != game) continue;
    std::size_t found = 0;
    std::size_t looked_at = 0;
    for (auto room = listed.upper_bound(asked.wanted.after.value_or("")); room != listed.end(); ++room) {
      if (is_wanted(*room->second, asked.wanted)) {
        page.rooms.push_back(summary_of(*room->second));
        if (++found == asked.count) break;
      }
      if (++looked_at < max_looked_at) continue;
      stop_at(page, room->first);
      break;
    }
  }
  return page;
}

RoomList first_page(std::vector<RoomList> answers, std::size_t limit) {
  RoomList page;
  for (RoomList& answer : answers) {
    std::ranges::move(answer.rooms, std::back_inserter(page.rooms));
    if (answer.next) stop_at(page, *answer.next);
  }
  if (page.next) std::erase_if(page.rooms, [&](const RoomSummary& summary) { return summary.room > *page.next; });
  std::ranges::sort(page.rooms, {}, &RoomSummary::room);
  // A room that has moved meanwhile may be there twice.
  const auto repeats = std::ranges::unique(page.rooms, {}, &RoomSummary::room);
  page.rooms.erase(repeats.begin(), repeats.end());
  if (page.rooms.size() > limit) {
    page.rooms.resize(limit);
    page.next = page.rooms.back().room;
  }
  return page;
}

Verdict check_filter(std::string_view name, const std::optional<Data>& filter) {
  try {
    if (filter) match::check_properties(filter->node());
    return {};
  } catch (const BadValue& error) {
    return bad_argument(std::string(name) + ": " + error.what());
  }
}

}  // namespace

void answer_for_listed_rooms(LoopContext& context) {
  context.messenger.on_question<FirstRooms>(
      [&rooms = context.rooms](const FirstRooms& asked, const auto& respond) { respond(first_rooms(rooms, asked)); });
}

void list_rooms(Call<RoomList> call, const ListArgs& args) {
  constexpr int default_limit = 50;
  constexpr int max_limit = 200;
  const int limit = args.limit.value_or(default_limit);
  if (limit < 1 || limit > max_limit) return call.refuse(bad_argument("limit: expected 1 to 200"));
  if (const Verdict refusal = check_filter("properties", args.properties)) return call.refuse(*refusal);
  if (const Verdict refusal = check_filter("options", args.options)) return call.refuse(*refusal);
  // The other loops run no stopwatch for this, so a search pays a fair guess.
  constexpr net::Nanos ns_for_a_search = 1'000'000;
  if (args.properties || args.options) call.session.charge({.cpu_ns = ns_for_a_search});

  // One more than the page holds shows whether there is a next page.
  const FirstRooms question{args, static_cast<std::size_t>(limit) + 1};
  const auto reply = [call, limit](std::vector<RoomList> answers) {
    call.reply(first_page(std::move(answers), limit));
  };
  call.context.messenger.ask_all(question, call.later(reply));
}

}  // namespace parlor::services::lobby
