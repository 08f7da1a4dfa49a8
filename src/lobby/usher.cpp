#include "lobby/usher.h"

namespace parlor::lobby {
namespace {

struct Tour {
  static constexpr std::string_view name = "tour";
  Seek seek;
  cluster::LoopAddress usher;
  std::size_t stop = 0;
  std::size_t stops_made = 0;
};
PARLOR_FIELDS(Tour, seek, usher, stop, stops_made)

struct Toured {
  static constexpr std::string_view name = "toured";
  std::string kind;
  bool made_room = false;
};
PARLOR_FIELDS(Toured, kind, made_room)

void go_to_stop(cluster::Messenger& messenger, Tour tour) {
  const cluster::LoopAddress place = messenger.homes()[tour.stop % messenger.homes().size()];
  messenger.send(place, std::move(tour));
}

void make_stop(cluster::Messenger& messenger, room::Rooms& rooms, Tour& tour) {
  const auto& [kind, caller, order, join] = tour.seek;
  const bool seated = order.policy.listed && rooms.join_vacant(kind, caller, join);
  if (!seated && ++tour.stops_made < messenger.homes().size())
    return ++tour.stop, go_to_stop(messenger, std::move(tour));
  if (!seated) rooms.open(caller, order, join);
  // Not at once, or a long line on one loop would be as deep a stack.
  messenger.loop().defer(
      [&messenger, usher = tour.usher, toured = Toured{kind, !seated}, now = messenger.map().revision] {
        if (messenger.map().revision == now) messenger.send(usher, toured);
      });
}

}  // namespace

Usher::Usher(cluster::Messenger& messenger, room::Rooms& rooms) : messenger_(messenger) {
  messenger.on<Seek>([this](Seek& seek, const cluster::Envelope& envelope) {
    if (!messenger_.is_current(envelope)) return;
    std::queue<Seek>& line = lines_[seek.kind];
    line.push(std::move(seek));
    if (line.size() == 1) begin_tour(line.front());
  });
  messenger.on<Tour>([this, &rooms](Tour& tour, const cluster::Envelope& envelope) {
    if (messenger_.is_current(envelope)) make_stop(messenger_, rooms, tour);
  });
  messenger.on<Toured>([this](const Toured& toured, const cluster::Envelope& envelope) {
    if (messenger_.is_current(envelope)) end_tour(toured.kind, toured.made_room);
  });
  messenger.on_change([this](const cluster::MapChange&) { lines_.clear(); });
}

void Usher::seat(Seek seek) {
  if (const std::optional<cluster::LoopAddress> home = messenger_.map().home_of(seek.kind))
    messenger_.send(*home, std::move(seek));
}

/// A tour that finds nothing makes a room at its last stop, so that stop moves on with each room made.
void Usher::begin_tour(const Seek& seek) { go_to_stop(messenger_, {seek, messenger_.here(), rooms_made_}); }

void Usher::end_tour(const std::string& kind, bool made_room) {
  if (made_room) ++rooms_made_;
  const auto line = lines_.find(kind);
  if (line == lines_.end()) throw BadValue("no such tour is under way");
  line->second.pop();
  if (line->second.empty()) {
    lines_.erase(line);
  } else {
    begin_tour(line->second.front());
  }
}

}  // namespace parlor::lobby
