#pragma once

#include <map>
#include <mutex>

#include "cluster/messenger.h"
#include "frontends/dialects/jungle/texts.h"

namespace parlor::dialects::jungle {

PARLOR_FIELDS(Card, id, name, played, won)

/// Lists the rooms as the course's clients know them, which is by their owners' user ids and oldest first. A room is
/// listed on the node of its owner's link, and ends with that link. The other nodes ask that node. All loops of a node
/// share one Directory.
class Directory {
 public:
  struct Entry {
    std::string room;  // Parlor's id for it
    Card owner;
    std::optional<Card> guest{};
    cluster::LoopAddress place{};  // This is the owner's loop.
    std::int64_t serial = 0;
  };

  /// Call this for each loop, before the loops start.
  void register_messages(cluster::Messenger& messenger);

  // Only a room's owner calls these.
  void add(const Entry& entry);
  std::optional<Card> guest_of(UserId owner) const;

  // Anyone may call the rest, on any node.
  /// Gives the free seat to `guest`, who has not yet joined the room itself. `then` gets the entry as it was before, so
  /// an entry with a guest means a refusal.
  static void reserve(cluster::Messenger& messenger, UserId owner, const Card& guest,
                      std::function<void(const std::optional<Entry>&)> then);
  /// Undoes a reservation.
  static void release(cluster::Messenger& messenger, const Entry& entry);
  static void remove(cluster::Messenger& messenger, const Entry& entry);
  /// Lists the owners of the oldest rooms that have a free seat. Those that could not fit a frame are left out.
  static void list_owners(cluster::Messenger& messenger, std::function<void(const std::vector<Card>&)> then);

 private:
  struct Slot {
    Entry entry;
    cluster::NodeId guests_node = 0;
  };

  std::vector<Entry> take_seat(UserId owner, const Card& guest, cluster::NodeId guests_node);
  void withdraw(const Entry& entry, bool reopens);
  std::vector<Entry> oldest_waiting() const;
  void drop_guests_outside(const cluster::Map& map);

  mutable std::mutex mutex_;
  std::map<UserId, Slot> rooms_;
  std::map<std::int64_t, UserId> waiting_;  // The key is the serial.
};
PARLOR_FIELDS(Directory::Entry, room, owner, guest, place, serial)

}  // namespace parlor::dialects::jungle
