#pragma once

#include <boost/unordered/unordered_flat_map.hpp>
#include <map>

#include "room/letters.h"
#include "room/recovery.h"
#include "room/request_barrier.h"
#include "room/room.h"

namespace parlor::room {

/// The rooms of one loop, and this loop's way to those of the others. A room's id decides its loop, so two requests
/// for one id always meet in one place, in some order.
class Rooms {
 public:
  Rooms(cluster::Exchange& exchange, Courier& courier, store::Desk& desk, net::Workers& thinkers,
        const Catalog& catalog, RoomSettings settings, Random entropy);

  net::Loop& loop() const { return surroundings_.loop; }

  const Catalog& catalog() const { return catalog_; }
  Courier& courier() const { return surroundings_.courier; }
  std::size_t count_of(const std::string& game) const;
  const Surroundings& surroundings() const { return surroundings_; }
  RequestBarrier& barrier() { return barrier_; }

  // Of this loop.
  bool is_home_to(const std::string& room, cluster::Revision revision) const;
  Room* find(const std::string& room) const;
  std::vector<Room*> all() const;

  template <class Letter>
  void send(Letter letter) {
    const std::optional<cluster::Place> home = exchange_.map().home_of(letter.room);
    constexpr bool may_be_lost = std::same_as<Letter, letters::Relay> || std::same_as<Letter, letters::Steer>;
    if (!home || (may_be_lost && home->node != exchange_.here().node && exchange_.trunk().congested(*home))) return;
    exchange_.send(*home, std::move(letter));
  }
  /// Without an id, the room is made on this loop, unless another node has far fewer.
  void create(letters::Create letter);

  /// Makes a room on this loop. These two answer the caller, unless the loop is giving its rooms up.
  void open(const Caller& caller, Order order, Action first);
  /// Seats the caller in one of this loop's rooms of that kind. False if none has a seat.
  bool join_vacant(const std::string& kind, const Caller& caller, const Join& join);

  /// Takes in a stored room whose home is this loop. Throws if its game does.
  const Table& adopt(Recovered room);
  /// Takes in what was salvaged for this loop.
  void load(const cluster::Shards& shards, Salvage& salvage);
  /// Stores the rooms of these shards and forgets them. Calls `done` once all that they have sent has arrived.
  void unload(const cluster::Shards& shards, net::Loop::Task done);
  /// Tells this loop's rooms of a new edition of their game.
  void offer(const std::shared_ptr<const Rules>& rules);
  /// From now on this loop's rooms take no input, and each leaves a snapshot.
  void stop();

  /// This loop's first `limit` listed rooms of each game whose ids come after `after`.
  std::vector<const Table*> tables_after(const std::optional<std::string>& game, std::string_view after,
                                         std::size_t limit) const;

 private:
  void take_letters();
  void ping(const std::string& room, const Address& member);
  template <class Letter>
  void take(void (*use)(Room* room, Letter& letter, Courier& courier));
  std::optional<cluster::Place> place_for_new_room();
  std::optional<std::string> unused_id(bool listed);
  Room& add(Table table, Journal journal);
  void open(const std::string& id, const Caller& caller, Order order, Action first);
  void set_vacancy(Room& room, bool vacant);
  void set_listing(Room& room, bool shown);
  void remove(const std::string& room);
  void review_unloading();

  cluster::Exchange& exchange_;
  const Catalog& catalog_;
  Random entropy_;
  Surroundings surroundings_;
  boost::unordered_flat_map<std::string, std::unique_ptr<Room>> rooms_;
  std::map<std::string, std::map<std::string, const Table*, std::less<>>> by_game_;
  std::map<std::string, std::size_t> counts_;  // by game
  std::map<std::string, std::map<std::string, Room*>> vacant_by_kind_;
  bool stopping_ = false;
  RequestBarrier barrier_{exchange_, *this};
  cluster::Shards given_up_;  // ahead of the map
  std::vector<std::string> unloading_;
  net::Loop::Task unloaded_;
  net::Timer unloading_timer_{[this] { review_unloading(); }};
};

}  // namespace parlor::room
