#include <ranges>

#include "admin/operations.h"
#include "admin/search.h"
#include "room/refusals.h"
#include "room/view.h"

namespace parlor::admin {
namespace {

using room::Outcome;

struct RoomRow : room::FirstPlayers {
  std::string room;
  std::string game;
  room::Phase phase{};
  int seats = 0;
  int taken = 0;
  int watchers = 0;
};
BOOST_DESCRIBE_STRUCT(RoomRow, (parlor::room::FirstPlayers), (room, game, phase, seats, taken, watchers))

struct FindRooms : Search {
  static constexpr std::string_view name = "admin.rooms";
  using Answer = std::vector<RoomRow>;
};
BOOST_DESCRIBE_STRUCT(FindRooms, (Search), ())

struct Watch {
  static constexpr std::string_view name = "admin.watch";
  using Answer = Outcome;
  std::string room;
};
PARLOR_FIELDS(Watch, room)

struct CloseRoom {
  static constexpr std::string_view name = "admin.close";
  using Answer = Outcome;
  std::string room;
};
PARLOR_FIELDS(CloseRoom, room)

struct Unseat {
  static constexpr std::string_view name = "admin.unseat";
  using Answer = Outcome;
  std::string room;
  std::string player;
};
PARLOR_FIELDS(Unseat, room, player)

struct MemberRow : room::Player {
  Viewer seat;
  bool online = true;
};
BOOST_DESCRIBE_STRUCT(MemberRow, (room::Player), (seat, online))

struct Sight {
  std::string game;
  Data view{};
  std::vector<MemberRow> members{};
  std::vector<room::Said> chat{};
};
PARLOR_FIELDS(Sight, game, view, members, chat)

RoomRow row_for(const room::Table& table) {
  const room::TableState& state = table.state();
  return {state.first_players(), state.room,  std::string(table.info().name),
          state.phase,           state.seats, state.people_seated() + state.bots(),
          state.watchers()};
}

std::vector<RoomRow> rows_for(const room::Rooms& rooms, const Search& wanted) {
  const auto is_wanted = [&](const room::Member& member) { return wanted.is_in(member.who); };
  std::vector<RoomRow> rows;
  for (const room::Room* room : rooms.all()) {
    const room::Table& table = room->table();
    if (wanted.is_in(table.state().room) || wanted.is_in(table.info().name) ||
        std::ranges::any_of(table.state().members, is_wanted)) {
      rows.push_back(row_for(table));
    }
    if (rows.size() > max_rows) break;
  }
  return rows;
}

Outcome sight_of(const room::Table& table, const room::Hearsay& hearsay) {
  constexpr std::size_t max_members = 200;
  constexpr std::size_t max_lines = 50;
  Sight sight{.game = std::string(table.info().name), .chat = hearsay.last_in(table.state(), max_lines)};
  for (const room::Member& member : table.state().members | std::views::take(max_members))
    sight.members.push_back({member.who, member.seat, member.online});
  const std::optional<std::string> failure = failure_of([&] {
    if (table.info().is_world()) return;
    room::vet_game_data(table.view(std::nullopt).node());
    sight.view = room::whole_view(table, std::nullopt);
  });
  if (failure)
    return Outcome::refusal({"game_error", "the game has no view for a watcher: " + quote_failure(*failure)});
  return Outcome::of(sight);
}

template <class Question>
void ask_room(const Station& station, const Question& question, const Done& done) {
  const std::optional<cluster::Place> home = station.exchange().map().home_of(question.room);
  if (!home) return done(no_answer());
  station.exchange().ask(*home, question,
                         [done](const std::optional<Outcome>& outcome) { done(outcome ? *outcome : no_answer()); });
}

template <class Question>
void answer_in_room(const Station& station, std::function<void(room::Room&, const Question&, const Done&)> use) {
  station.exchange().on_question<Question>([station, use = std::move(use)](const Question& asked, const Done& done) {
    if (!station.rooms().is_home_to(asked.room, station.exchange().map().revision)) return done(no_answer());
    room::Room* room = station.rooms().find(asked.room);
    room ? use(*room, asked, done) : done(Outcome::refusal(room::no_such_room()));
  });
}

}  // namespace

void list_rooms(const Station& station, Node args, const Done& done) {
  station.exchange().ask_all(decode<FindRooms>(args, Missing::keep_default),
                             [done](std::vector<FindRooms::Answer> answers) {
                               done({.data = page_of("rooms", merged(std::move(answers), &RoomRow::room))});
                             });
}

void watch_room(const Station& station, Node args, const Done& done) { ask_room(station, decode<Watch>(args), done); }

void close_room(const Station& station, Node args, const Done& done) {
  ask_room(station, decode<CloseRoom>(args), done);
}

void unseat(const Station& station, const std::string& room, const std::string& player, const Done& done) {
  ask_room(station, Unseat{room, player}, done);
}

void answer_for_rooms(const Station& station) {
  const room::Rooms& rooms = station.rooms();
  station.exchange().on_question<FindRooms>(
      [&rooms](const FindRooms& asked, const auto& respond) { respond(rows_for(rooms, asked)); });
  answer_in_room<Watch>(station, [&rooms](const room::Room& room, const Watch&, const Done& done) {
    done(sight_of(room.table(), rooms.surroundings().hearsay));
  });
  answer_in_room<CloseRoom>(station, [](room::Room& room, const CloseRoom&, const Done& done) {
    if (room.table().state().closed) return done({});
    std::vector<room::Input> inputs;
    if (room.table().info().is_world()) {  // it is leaving that stores a character
      for (const room::Member& member : room.table().state().members)
        inputs.push_back({0, member.id, room::Leave{"room_closed"}});
    }
    inputs.push_back({.action = room::Close{"room_closed"}});
    room.impose(inputs, done);
  });
  answer_in_room<Unseat>(station, [](room::Room& room, const Unseat& asked, const Done& done) {
    const room::Member* member = room.table().state().find_player(asked.player);
    member ? room.impose({room::Input{0, member->id, room::Leave{"kicked"}}}, done) : done({});
  });
}

}  // namespace parlor::admin
