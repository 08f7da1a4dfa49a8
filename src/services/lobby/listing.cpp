#include "services/lobby/listing.h"

#include <algorithm>

namespace parlor::services::lobby {
namespace {

struct FirstRooms {
  static constexpr std::string_view name = "list";
  using Answer = std::vector<RoomSummary>;
  std::optional<std::string> game;
  std::string after;
  std::size_t count = 0;
};
PARLOR_FIELDS(FirstRooms, game, after, count)

RoomSummary summary_of(const match::RoomState& state) {
  const match::RoomData& data = state.data();
  return {data.first_players(), data.room,  std::string(state.info().name),     data.options,   data.policy.turn_ms,
          data.phase,           data.seats, data.people_seated() + data.bots(), data.watchers()};
}

RoomList first_page(std::vector<FirstRooms::Answer> answers, std::size_t limit) {
  RoomList page;
  for (std::vector<RoomSummary>& rooms : answers) std::ranges::move(rooms, std::back_inserter(page.rooms));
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

}  // namespace

void answer_for_listed_rooms(LoopContext& context) {
  context.messenger.on_question<FirstRooms>([&rooms = context.rooms](const FirstRooms& asked, const auto& respond) {
    std::vector<RoomSummary> summaries;
    for (const match::RoomState* state : rooms.listed_after(asked.game, asked.after, asked.count))
      summaries.push_back(summary_of(*state));
    respond(summaries);
  });
}

void list_rooms(Call<RoomList> call, const ListArgs& args) {
  constexpr int default_limit = 50;
  constexpr int max_limit = 200;
  const int limit = args.limit.value_or(default_limit);
  if (limit < 1 || limit > max_limit) return call.refuse(bad_argument("limit: expected 1 to 200"));
  // One more than the page holds shows whether there is a next page.
  const FirstRooms question{args.game, args.after.value_or(""), static_cast<std::size_t>(limit) + 1};
  const auto reply = [call, limit](std::vector<FirstRooms::Answer> answers) {
    call.reply(first_page(std::move(answers), limit));
  };
  call.context.messenger.ask_all(question, call.later(reply));
}

}  // namespace parlor::services::lobby
