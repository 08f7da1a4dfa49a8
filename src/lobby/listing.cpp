#include "lobby/listing.h"

#include <algorithm>

#include "protocol/refusals.h"

namespace parlor::lobby {
namespace {

constexpr int default_limit = 50;
constexpr int max_limit = 200;

struct Entry : match::FirstPlayers {
  std::string room;
  std::string game;
  Data options;
  Millis turn_ms = 0;
  match::Phase phase{};
  int seats = 0;
  int taken = 0;
  int watchers = 0;
};
BOOST_DESCRIBE_STRUCT(Entry, (parlor::match::FirstPlayers),
                      (room, game, options, turn_ms, phase, seats, taken, watchers))

struct Page {
  std::vector<Entry> rooms;
  std::optional<std::string> next;
};
PARLOR_FIELDS(Page, rooms, next)

Entry entry_for(const match::RoomState& state) {
  const match::RoomData& data = state.data();
  return {data.first_players(), data.room,  std::string(state.info().name),     data.options,   data.policy.turn_ms,
          data.phase,           data.seats, data.people_seated() + data.bots(), data.watchers()};
}

struct FirstRooms {
  static constexpr std::string_view name = "list";
  using Answer = std::vector<Entry>;
  std::optional<std::string> game;
  std::string after;
  std::size_t count = 0;
};
PARLOR_FIELDS(FirstRooms, game, after, count)

Page first_page(std::vector<FirstRooms::Answer> answers, std::size_t limit) {
  Page page;
  for (std::vector<Entry>& entries : answers) std::ranges::move(entries, std::back_inserter(page.rooms));
  std::ranges::sort(page.rooms, {}, &Entry::room);
  const auto repeats = std::ranges::unique(page.rooms, {}, &Entry::room);  // of a room that has moved meanwhile
  page.rooms.erase(repeats.begin(), repeats.end());
  if (page.rooms.size() > limit) {
    page.rooms.resize(limit);
    page.next = page.rooms.back().room;
  }
  return page;
}

}  // namespace

void offer_listing(cluster::Messenger& messenger, const room::Rooms& rooms) {
  messenger.on_question<FirstRooms>([&rooms](const FirstRooms& asked, const auto& respond) {
    std::vector<Entry> entries;
    for (const match::RoomState* state : rooms.listed_after(asked.game, asked.after, asked.count))
      entries.push_back(entry_for(*state));
    respond(entries);
  });
}

void list_rooms(cluster::Messenger& messenger, const ListQuery& query, std::function<void(Outcome)> done) {
  const int limit = query.limit.value_or(default_limit);
  if (limit < 1 || limit > max_limit) return done(Outcome::refusal(bad_argument("limit: expected 1 to 200")));
  // One more than the page holds shows whether there is a next.
  messenger.ask_all(FirstRooms{query.game, query.after.value_or(""), static_cast<std::size_t>(limit) + 1},
                    [limit, done = std::move(done)](std::vector<FirstRooms::Answer> answers) {
                      done(Outcome::of(first_page(std::move(answers), limit)));
                    });
}

}  // namespace parlor::lobby
