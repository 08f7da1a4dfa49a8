#pragma once

#include <map>
#include <mutex>

#include "cluster/messenger.h"
#include "frontends/dialects/jungle/texts.h"

namespace parlor::dialects::jungle {

PARLOR_FIELDS(Card, id, name, played, won)

/// The rooms as the course's clients know them: by their owners' user ids, and oldest first. A room is listed on the
/// node of its owner's link, which it does not outlast, and the other nodes ask there. All loops of a node share one.
class Directory {
 public:
  struct Entry {
    std::string room;  // Parlor's id for it
    Card owner;
    std::optional<Card> guest{};
    cluster::LoopAddress place{};  // of the owner
    std::int64_t serial = 0;
  };

  /// Before the loops start, for each.
  void register_messages(cluster::Messenger& messenger);

  // For a room's owner.
  void add(const Entry& entry);
  std::optional<Card> guest_of(UserId owner) const;

  // For anyone, on any node.
  /// Gives the free seat to `guest`, who has yet to join the room itself. `then` hears the entry as it was before, so
  /// one with a guest is a refusal.
  static void reserve(cluster::Messenger& messenger, UserId owner, const Card& guest,
                      std::function<void(const std::optional<Entry>&)> then);
  /// Undoes a reservation.
  static void release(cluster::Messenger& messenger, const Entry& entry);
  static void remove(cluster::Messenger& messenger, const Entry& entry);
  /// Of the oldest rooms with a free seat; more than a frame can hold are left out.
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
  std::map<std::int64_t, UserId> waiting_;  // by serial
};
PARLOR_FIELDS(Directory::Entry, room, owner, guest, place, serial)

}  // namespace parlor::dialects::jungle
