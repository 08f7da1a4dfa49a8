// How rooms come to a node and leave it. A move is a clean stop there and a recovery here.
#include "room/rooms.h"

namespace parlor::room {

void Rooms::load(const cluster::Shards& shards, journal::RecoveredRooms& recovered) {
  given_up_ &= ~shards;
  for (journal::Recovered& room : recovered.rooms) {
    const std::string id = room.state.data().room;
    if (const auto failure = failure_of([&] { adopt(std::move(room)); })) recovered.failures.emplace(id, *failure);
  }
  for (const auto& failed : recovered.failures)
    context_.db.write([failed](store::Sql& sql) { journal::set_aside(sql, failed.first, failed.second); });
}

void Rooms::unload(const cluster::Shards& shards, net::Loop::Task done) {
  given_up_ |= shards;
  unloaded_ = std::move(done);
  for (Room* room : all()) {
    const std::string& id = room->state().data().room;
    if (!shards[cluster::shard_of(id)]) continue;
    unloading_.push_back(id);
    room->stop();
  }
  review_unloading();
}

void Rooms::review_unloading() {
  constexpr Millis interval_ms = 2;
  std::erase_if(unloading_, [this](const std::string& id) {
    Room& room = *rooms_.at(id);
    if (!room.stopped()) return false;
    set_vacancy(room, false);
    return remove(id), true;
  });
  if (!unloading_.empty()) return unloading_timer_.start(loop(), interval_ms);
  // Behind their snapshots. Should those fail, their journals still hold all that was acknowledged.
  context_.db.write([](store::Sql&) {},
                    [this](bool) { messenger_.streams().when_delivered(std::exchange(unloaded_, nullptr)); });
}

}  // namespace parlor::room
