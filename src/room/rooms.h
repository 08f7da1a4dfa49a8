#pragma once

#include <boost/unordered/unordered_flat_map.hpp>
#include <map>

#include "journal/recovery.h"
#include "room/messages.h"
#include "room/request_barrier.h"
#include "room/room.h"

namespace parlor::room {

/// The rooms of one loop, and this loop's way to those of the others. A room's id decides its loop, so two requests
/// for one id always meet in one place, in some order.
class Rooms {
 public:
  Rooms(cluster::Messenger& messenger, SessionSender& sender, store::DbClient& db, net::Workers& bot_workers,
        const match::Catalog& catalog, RoomSettings settings, Random entropy);

  net::Loop& loop() const { return context_.loop; }

  const match::Catalog& catalog() const { return catalog_; }
  SessionSender& sender() const { return context_.sender; }
  std::size_t count_of(const std::string& game) const;
  const RoomContext& context() const { return context_; }
  RequestBarrier& barrier() { return barrier_; }

  // Of this loop.
  bool is_home_to(const std::string& room, cluster::Revision revision) const;
  Room* find(const std::string& room) const;
  std::vector<Room*> all() const;

  template <class Message>
  void send(Message message) {
    const std::optional<cluster::LoopAddress> home = messenger_.map().home_of(message.room);
    constexpr bool may_be_lost = std::same_as<Message, messages::Relay> || std::same_as<Message, messages::Steer>;
    if (!home || (may_be_lost && home->node != messenger_.here().node && messenger_.streams().congested(*home))) return;
    messenger_.send(*home, std::move(message));
  }
  /// Without an id, the room is made on this loop, unless another node has far fewer.
  void create(messages::Create message);

  /// Makes a room on this loop. These two answer the caller, unless the loop is giving its rooms up.
  void open(const Caller& caller, match::PortableSpec order, match::Action first);
  /// Seats the caller in one of this loop's rooms of that kind. False if none has a seat.
  bool join_vacant(const std::string& kind, const Caller& caller, const match::Join& join);

  /// Takes in a stored room whose home is this loop. Throws if its game does.
  const match::RoomState& adopt(journal::Recovered room);
  /// Takes in what was salvaged for this loop.
  void load(const cluster::Shards& shards, journal::RecoveredRooms& recovered);
  /// Stores the rooms of these shards and forgets them. Calls `done` once all that they have sent has arrived.
  void unload(const cluster::Shards& shards, net::Loop::Task done);
  /// Tells this loop's rooms of a new edition of their game.
  void offer(const std::shared_ptr<const Rules>& rules);
  /// From now on this loop's rooms take no input, and each leaves a snapshot.
  void stop();

  /// This loop's first `limit` listed rooms of each game whose ids come after `after`.
  std::vector<const match::RoomState*> listed_after(const std::optional<std::string>& game, std::string_view after,
                                                    std::size_t limit) const;

 private:
  void register_messages();
  void ping(const std::string& room, const SessionAddress& member);
  template <class Message>
  void take(void (*use)(Room* room, Message& message, SessionSender& sender));
  std::optional<cluster::LoopAddress> place_for_new_room();
  std::optional<std::string> unused_id(bool listed);
  Room& add(match::RoomState state, journal::Journal journal);
  void open(const std::string& id, const Caller& caller, match::PortableSpec order, match::Action first);
  void set_vacancy(Room& room, bool vacant);
  void set_listing(Room& room, bool shown);
  void remove(const std::string& room);
  void review_unloading();

  cluster::Messenger& messenger_;
  const match::Catalog& catalog_;
  Random entropy_;
  RoomContext context_;
  boost::unordered_flat_map<std::string, std::unique_ptr<Room>> rooms_;
  std::map<std::string, std::map<std::string, const match::RoomState*, std::less<>>> by_game_;
  std::map<std::string, std::size_t> counts_;  // by game
  std::map<std::string, std::map<std::string, Room*>> vacant_by_kind_;
  bool stopping_ = false;
  RequestBarrier barrier_{messenger_, *this};
  cluster::Shards given_up_;  // ahead of the map
  std::vector<std::string> unloading_;
  net::Loop::Task unloaded_;
  net::Timer unloading_timer_{[this] { review_unloading(); }};
};

}  // namespace parlor::room
