// How rooms come to a node and leave it. A move is a clean stop there and a recovery here.
#include "room/registry/rooms.h"

namespace parlor::room {

std::vector<Room*> Rooms::load(const cluster::Shards& shards, journal::RecoveredRooms& recovered) {
  given_up_ &= ~shards;
  std::vector<Room*> loaded;
  for (journal::RecoveredRoom& stored : recovered.rooms) {
    const std::string id = stored.state.data().room;
    const auto failure = failure_of([&] {
      Room& room = add(std::move(stored.state), std::move(stored.journal));
      room.offer(catalog_.find(room.state().info().name)->second);
      loaded.push_back(&room);
    });
    if (failure) recovered.failures.emplace(id, *failure);
  }
  return loaded;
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
  continue_unloading();
}

void Rooms::continue_unloading() {
  constexpr Millis interval_ms = 2;
  for (const std::string& id : std::exchange(unloading_, {})) {
    if (rooms_.at(id)->stopped()) {
      remove(id);
    } else {
      unloading_.push_back(id);
    }
  }
  if (!unloading_.empty()) return unloading_timer_.start(context_.loop, interval_ms);
  // If their snapshots fail, their journals still hold all that was acknowledged.
  context_.db.after_writes([this](bool) { messenger_.streams().when_delivered(std::exchange(unloaded_, nullptr)); });
}

}  // namespace parlor::room
