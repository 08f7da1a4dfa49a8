// The letters that a loop's rooms take.
#include "room/refusals.h"
#include "room/rooms.h"

namespace parlor::room {
namespace {

struct Ping {
  static constexpr std::string_view name = "ping";
  using Answer = bool;
};

}  // namespace

void Rooms::ping(const std::string& room, const Address& member) {
  const auto end = [this, room] {
    if (Room* asker = find(room)) asker->end_ping();
  };
  const auto end_next_turn = [&loop = exchange_.loop(), end](std::optional<bool>) { loop.post(end); };
  const cluster::NodeCard* node = exchange_.map().find(member.node);
  if (!node) return end_next_turn({});
  exchange_.ask(node->place_of(member.member), Ping{}, end_next_turn);
}

/// For a letter that was sent under that revision of the map.
bool Rooms::is_home_to(const std::string& room, cluster::Revision revision) const {
  if (exchange_.map().home_of(room) != exchange_.here()) return false;
  if (!exchange_.clustered()) return true;
  const std::size_t shard = cluster::shard_of(room);
  return !given_up_[shard] && exchange_.map().shards[shard].since <= revision;
}

template <class Letter>
void Rooms::take(void (*use)(Room* room, Letter& letter, Courier& courier)) {
  exchange_.on<Letter>([this, use](Letter& letter, const cluster::Postmark& mark) {
    if (exchange_.clustered() && !is_home_to(letter.room, mark.revision)) return;
    use(find(letter.room), letter, courier());
  });
}

void Rooms::take_letters() {
  exchange_.on_question<Ping>([](const Ping&, const auto& respond) { respond(true); });
  exchange_.on<letters::Create>([this](letters::Create& letter, const cluster::Postmark& mark) {
    auto& [room, caller, order, first] = letter;
    if (!(room ? is_home_to(*room, mark.revision) : exchange_.is_current(mark))) return;
    room ? open(*room, caller, std::move(order), std::move(first)) : open(caller, std::move(order), std::move(first));
  });
  take<letters::Request>([](Room* room, letters::Request& letter, Courier& courier) {
    if (room) return room->request(std::move(letter.caller), std::move(letter.action));
    const Outcome refused =
        Outcome::refusal(std::holds_alternative<Join>(letter.action) ? no_such_room() : not_in_room());
    letter.caller.on_outcome ? letter.caller.on_outcome(refused) : courier.answer(letter.caller.from, refused);
  });
  take<letters::Look>([](Room* room, letters::Look& letter, Courier& courier) {
    room ? room->look(letter.from) : courier.answer(letter.from, Outcome::refusal(not_in_room()));
  });
  take<letters::Chat>([](Room* room, letters::Chat& letter, Courier& courier) {
    room ? room->chat(letter.from, letter.text) : courier.answer(letter.from, Outcome::refusal(not_in_room()));
  });
  take<letters::Report>([](Room* room, letters::Report& letter, Courier& courier) {
    if (room) return letter.linked ? room->refresh(letter.from) : room->link_dropped(letter.from);
    if (letter.linked) courier.notify(letter.from, belated_leave(letter.room));
  });
  take<letters::Relay>([](Room* room, letters::Relay& letter, Courier&) {
    if (room) room->relay(letter.member, letter.signal);
  });
  take<letters::Steer>([](Room* room, letters::Steer& letter, Courier&) {
    if (room) room->steer(letter.member, std::move(letter.control));
  });
}

}  // namespace parlor::room
