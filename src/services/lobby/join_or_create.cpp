#include "services/lobby/join_or_create.h"

#include "match/properties.h"
#include "services/lobby/kind_home.h"

namespace parlor::services::lobby {
namespace {

struct Search {
  static constexpr std::string_view name = "search";
  FindSeat request;
  cluster::LoopAddress origin;
  std::size_t next_loop = 0;
  std::size_t loops_searched = 0;
};
PARLOR_FIELDS(Search, request, origin, next_loop, loops_searched)

struct SearchEnded {
  static constexpr std::string_view name = "search_ended";
  std::string kind;
  bool made_room = false;
};
PARLOR_FIELDS(SearchEnded, kind, made_room)

void send_to_next_loop(cluster::Messenger& messenger, Search search) {
  const cluster::LoopAddress place = messenger.homes()[search.next_loop % messenger.homes().size()];
  messenger.send(place, std::move(search));
}

/// Returns false if no room of this loop has a seat for the caller.
bool join_vacant(const room::Rooms& rooms, const FindSeat& request) {
  const auto& [kind, caller, spec, join] = request;
  for (const auto& [id, room] : rooms.vacant(spec.game, kind, room::Vacancy::for_anyone)) {
    const Node properties = room->state().data().extra().properties.node();
    if (spec.properties && !match::has_entries(properties, spec.properties->node())) continue;
    if (!room->would_seat(caller.from.member, join)) continue;
    room->request(caller, join);
    return true;
  }
  return false;
}

void search_here(cluster::Messenger& messenger, room::Rooms& rooms, Search& search) {
  const auto& [kind, caller, spec, join] = search.request;
  const bool seated = spec.policy.listed && join_vacant(rooms, search.request);
  if (!seated && ++search.loops_searched < messenger.homes().size()) {
    ++search.next_loop;
    return send_to_next_loop(messenger, std::move(search));
  }
  if (!seated) rooms.open(caller, spec, join);

  // It is deferred, or else a long line on one loop would make the stack as deep.
  messenger.loop().defer(
      [&messenger, origin = search.origin, ended = SearchEnded{kind, !seated}, revision = messenger.map().revision] {
        if (messenger.map().revision == revision) messenger.send(origin, ended);
      });
}

}  // namespace

JoinOrCreate::JoinOrCreate(cluster::Messenger& messenger, room::Rooms& rooms) : messenger_(messenger) {
  messenger.on<FindSeat>([this](FindSeat& request, const cluster::Envelope& envelope) {
    if (!messenger_.is_current(envelope)) return;
    std::queue<FindSeat>& line = lines_[request.kind];
    line.push(std::move(request));
    if (line.size() == 1) begin_search(line.front());
  });
  messenger.on<Search>([this, &rooms](Search& search, const cluster::Envelope& envelope) {
    if (messenger_.is_current(envelope)) search_here(messenger_, rooms, search);
  });
  messenger.on<SearchEnded>([this](const SearchEnded& ended, const cluster::Envelope& envelope) {
    if (messenger_.is_current(envelope)) end_search(ended.kind, ended.made_room);
  });
  messenger.on_change([this](const cluster::MapChange&) { lines_.clear(); });
}

/// A search that finds nothing makes a room on its last loop, so that loop changes with each room made.
void JoinOrCreate::begin_search(const FindSeat& request) {
  send_to_next_loop(messenger_, {request, messenger_.here(), rooms_made_});
}

void JoinOrCreate::end_search(const std::string& kind, bool made_room) {
  if (made_room) ++rooms_made_;
  const auto line = lines_.find(kind);
  if (line == lines_.end()) throw BadValue("no such search is under way");
  line->second.pop();
  if (line->second.empty()) {
    lines_.erase(line);
  } else {
    begin_search(line->second.front());
  }
}

}  // namespace parlor::services::lobby
