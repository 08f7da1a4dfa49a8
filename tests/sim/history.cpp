#include "sim/history.h"

#include <algorithm>

#include "session/token.h"

namespace parlor::sim {
namespace {

constexpr Millis max_undone_ms = 250;

/// Ids are used again, but the start of `at` differs between rooms.
std::string key_of(const std::string& room, const std::string& at) { return room + " " + at.substr(0, at.find('.')); }
std::string key_of(const match::RoomState& state) { return key_of(state.data().room, state.at(std::nullopt)); }

Data encode_match_view(replication::MatchView view, bool has_frames) {
  if (has_frames) view.tick = 0;
  return encode(view);
}

}  // namespace

void History::add(const match::RoomState& stored, bool by_tick) {
  const match::RoomData& data = stored.data();
  Room& room = rooms_[key_of(stored)];
  room.id = data.room;
  room.is_world = stored.info().is_world();
  room.has_frames = stored.info().frame_sync;
  room.max_lead = max_undone_ms * stored.info().tick_rate / 1000;
  Version& version = room.versions.emplace_back(
      Version{{data.matches, data.tick}, schedule_.now(), encode(replication::roster_of(stored))});
  for (const match::Member& member : data.members) {
    version.match_views[member.seat] =
        encode_match_view(replication::match_view_of(stored, member.seat), room.has_frames);
    room.members.insert(member.id);
  }
  if (by_tick && room.is_world) version.panorama.emplace(stored);

  std::erase_if(room.early, [&](const Sighting& sighting) {
    if (sighting.moment >= version.moment) return false;
    judge(room, sighting);
    return true;
  });
}

void History::set_back(const match::RoomState& stored) {
  rooms_.at(key_of(stored)).setbacks.insert({stored.data().matches, stored.data().tick});
}

void History::check_view(const Client& client, bool by_tick) {
  const replication::RoomView& view = client.shown();
  Room& room = rooms_[key_of(view.room, view.at)];
  Sighting sighting{client.number(),
                    schedule_.now(),
                    {view.match, view.tick},
                    view.seat,
                    encode<replication::Roster>(view),
                    encode_match_view(view, room.has_frames)};
  require(room.members.contains(session::TokenHash::of(client.token()).id),
          "client {} is shown room {} before its place there is on the disk", client.number(), view.room);
  if (view.tick_rate == 0 || room.has_frames || view.phase != match::Phase::playing) {
    check_stored(room, sighting);
    return schedule_.count("views checked");
  }

  if (by_tick && room.is_world) sighting.entities = client.entities();
  const Moment stored = room.versions.back().moment;
  if (sighting.moment < stored) return judge(room, sighting);
  require(room.may_lead(stored, sighting.moment), "client {} is shown tick {} of match {}, and the disk has {} of {}",
          client.number(), view.tick, view.match, stored.tick, stored.match);
  room.early.push_back(std::move(sighting));
}

bool History::shows(const Version& version, const Sighting& sighting) {
  const auto match_view = version.match_views.find(sighting.seat);
  return match_view != version.match_views.end() && match_view->second == sighting.match_view;
}

void History::check_stored(Room& room, const Sighting& sighting) {
  const auto advance = [&](std::size_t& index, const Data& part, const auto& matches) {
    while (index < room.versions.size() && !matches(room.versions[index])) ++index;
    require(index < room.versions.size(),
            "client {} holds a view that is not on the disk, or is older than its last: {}", sighting.client,
            part.node());
  };
  Progress& progress = room.clients[sighting.client];
  advance(progress.match_view, sighting.match_view, [&](const Version& version) { return shows(version, sighting); });
  advance(progress.roster, sighting.roster, [&](const Version& version) { return version.roster == sighting.roster; });
}

void History::judge(Room& room, const Sighting& sighting) {
  const auto same_tick = std::ranges::equal_range(room.versions, sighting.moment, {}, &Version::moment);
  const bool begins_match = sighting.moment.tick == 0 && same_tick.begin() != room.versions.begin();
  const auto rosters = std::ranges::subrange(same_tick.begin() - (begins_match ? 1 : 0), same_tick.end());

  std::string flaw;
  if (std::ranges::none_of(same_tick, [&](const Version& version) { return shows(version, sighting); })) {
    flaw = fmt::format("{}", sighting.match_view.node());
  } else if (std::ranges::count(rosters, sighting.roster, &Version::roster) == 0) {
    flaw = fmt::format("{}", sighting.roster.node());
  } else if (sighting.entities) {
    flaw = same_tick.front().panorama.value().flaw_in(*sighting.entities, *sighting.seat);
  }
  if (flaw.empty()) {
    room.clients[sighting.client].tick_stored_at = same_tick.front().stored_at;
    if (sighting.entities) schedule_.count("sets of entities checked");
    return schedule_.count("views of ticks checked");
  }

  const auto later = room.setbacks.upper_bound(sighting.moment);
  require(later != room.setbacks.begin() && room.may_lead(*std::prev(later), sighting.moment),
          "at {} ms client {} held what room {} never stored for tick {}: {}", sighting.seen_at, sighting.client,
          room.id, sighting.moment.tick, flaw);
  schedule_.count("views of ticks undone");
}

void History::close() {
  for (auto& [key, room] : rooms_) {
    for (const Sighting& sighting : std::exchange(room.early, {})) judge(room, sighting);
  }
}

bool History::is_current(const Client& client, const match::RoomState& stored, Viewer seat, Millis since) const {
  if (!stored.ticking()) return client.view() == replication::whole_view(stored, seat);
  if (stored.info().frame_sync)
    return client.view() && encode<replication::Roster>(client.shown()) == encode(replication::roster_of(stored));
  const auto& clients = rooms_.at(key_of(stored)).clients;
  return client.view() && clients.contains(client.number()) && clients.at(client.number()).tick_stored_at > since;
}

}  // namespace parlor::sim
