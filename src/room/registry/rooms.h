#pragma once

#include "journal/recovery.h"
#include "room/registry/messages.h"
#include "room/registry/request_barrier.h"
#include "room/room.h"

namespace parlor::room {

/// The rooms of one loop, and this loop's way to those of the others. A room's id decides its loop, so two requests
/// for one id always meet in one place, in some order.
class Rooms final : private RoomOwner {
 public:
  struct Parts {
    cluster::Messenger& messenger;
    SessionSender& sender;
    store::DbClient& db;
    net::Workers& bot_workers;
    SeatHooks& hooks;
    const match::Catalog& games;
  };
  using OnAnnounced = std::function<void(const std::vector<std::string>& quitters)>;

  Rooms(const Parts& parts, const RoomSettings& settings, Random entropy);

  const match::Catalog& catalog() const { return catalog_; }
  const RoomContext& context() const { return context_; }
  RequestBarrier& barrier() { return barrier_; }

  /// Adds a listener, before the loops start: see RoomOwner::announced(). It must not call a room.
  void on_announced(OnAnnounced listener) { listeners_.push_back(std::move(listener)); }

  /// Sends a message to its room, on whichever loop or node. It is dropped while the room is on the move.
  template <class Message>
  void send(Message message) {
    constexpr bool may_be_lost = std::same_as<Message, messages::Relay> || std::same_as<Message, messages::Steer> ||
                                 std::same_as<Message, messages::Acknowledge>;
    const std::optional<cluster::LoopAddress> home = messenger_.map().home_of(message.room);
    if (!home || (may_be_lost && home->node != messenger_.here().node && messenger_.streams().congested(*home))) return;
    messenger_.send(*home, std::move(message));
  }

  /// A room without an id is made on this loop, unless another node has far fewer.
  void create(messages::Create message);

  // The rest is about the rooms of this loop.

  /// Returns whether the room belongs here, for a message that was sent under that revision of the map.
  bool is_home_to(const std::string& room, cluster::Revision revision) const;
  Room* find(const std::string& room) const;
  /// Returns a copy of the list, since a room that is called may remove itself.
  std::vector<Room*> all() const;
  std::size_t count_of(const std::string& game) const;
  using Listed = std::map<std::string, const match::RoomState*, std::less<>>;
  /// Returns the listed rooms by their game, and then by their id.
  const std::map<std::string, Listed>& listed() const { return listed_by_game_; }
  /// Returns the rooms of that kind which have such a vacancy, and are on the newest version of their game.
  const std::map<std::string, Room*>& vacant(const std::string& game, const std::string& kind, Vacancy vacancy) const;

  /// Makes a room, which answers the caller. It does nothing while the loop is giving its rooms up.
  void open(const journal::Caller& caller, match::PortableSpec spec, match::Action first);

  /// Takes these shards over with their rooms, and returns those rooms. One whose game throws is added to the failures.
  std::vector<Room*> load(const cluster::Shards& shards, journal::RecoveredRooms& recovered);
  /// Stores the rooms of these shards and forgets them. Calls `done` once all that they have sent has arrived.
  void unload(const cluster::Shards& shards, net::Loop::Task done);

  /// Tells the rooms of a new version of their game.
  void offer(const std::shared_ptr<const Rules>& rules);
  /// From now on the rooms take no input, and each leaves a snapshot.
  void stop();

 private:
  void set_vacancy(Room& room, Vacancy vacancy, bool is_open) override;
  void set_listing(Room& room, bool listed) override;
  void remove(const std::string& room) override;
  void ping(const std::string& room, const SessionAddress& member) override;
  void announced(const std::vector<std::string>& quitters) override;

  void register_messages();
  template <class Message>
  void on_room_message(void (*use)(Room* room, Message& message, SessionSender& sender));
  std::optional<cluster::LoopAddress> place_for_new_room();
  std::optional<std::string> unused_id(bool listed);
  Room& add(match::RoomState state, journal::Journal journal);
  void open(const std::string& id, const journal::Caller& caller, match::PortableSpec spec, match::Action first);
  void continue_unloading();

  cluster::Messenger& messenger_;
  const match::Catalog& catalog_;
  Random entropy_;
  RoomContext context_;
  boost::unordered_flat_map<std::string, std::unique_ptr<Room>> rooms_;
  std::map<std::string, Listed> listed_by_game_;
  std::map<std::string, std::size_t> counts_by_game_;
  std::map<std::string, std::map<std::string, Room*>> vacant_by_kind_;
  std::vector<OnAnnounced> listeners_;
  bool stopping_ = false;
  RequestBarrier barrier_{messenger_, *this};

  cluster::Shards given_up_;  // The map learns of these only later.
  std::vector<std::string> unloading_;
  net::Loop::Task unloaded_;
  net::Timer unloading_timer_{[this] { continue_unloading(); }};
};

}  // namespace parlor::room
