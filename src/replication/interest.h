#pragma once

#include <boost/unordered/unordered_flat_map.hpp>

#include "match/room_state.h"
#include "parlor/scene.h"

namespace parlor::replication {

/// Who in a world is told of which entity. An entity's change is encoded once a tick, and then only copied.
///
/// An entity enters a seat's sight at the game's range and leaves it an eighth further out, so that one on the edge
/// does not flicker. A seat that is owed more than its budget gets the nearest first, and the others less often.
class Interest final : private UntypedScene {
 public:
  static constexpr std::size_t budget_bytes = 1400;  // a tick

  Interest(int range, int seats) : range_(range), observers_(seats) {}

  /// Once a tick. Throws if the game does, or if it shows what cannot be sent.
  void update(const match::RoomState& state);
  /// Appends the list of what this seat has to be told, and takes it as told.
  void write_changes(Seat seat, std::string& out);
  /// For a client that has cleared its entities.
  void forget(Seat seat) {
    observers_[seat].known.clear();
    observers_[seat].knew_all = updates_;
  }

  bool are_in_sight(Seat one, Seat other) const;

 private:
  using Slot = std::uint32_t;

  struct Tracked {
    EntityId id = 0;
    Vec at{};
    std::uint64_t updated_at = 0;
    std::uint64_t version = 0;
    std::uint64_t previous_version = 0;
    std::uint64_t known_to = 0;  // the last telling whose seat has it in sight
    std::string value{};
    std::string patch{};  // from the previous version, after the id
  };
  struct Known {
    Slot slot;
    EntityId id;
    std::uint64_t version;
    std::uint64_t current_at;  // the last survey at which it was current
  };
  struct Observer {
    Vec at{};
    std::uint64_t updated_at = 0;
    std::vector<Known> known{};
    std::uint64_t knew_all = 0;  // the last survey after which nothing in sight had yet to enter
  };
  struct Placed {
    std::int64_t cell;
    Vec at;
    Slot slot;
  };
  struct Due {
    Slot slot;
    std::optional<std::size_t> known;  // its index
    std::int64_t rank = 0;
  };

  void show(EntityId id, Vec at, Node entity) override;
  void look(Seat seat, Vec from) override;

  std::int64_t cell_of(Vec at) const;
  std::size_t review_known(Observer& observer);
  void find_newcomers(const Observer& observer);
  void keep_to_budget(const Observer& observer);
  bool takes_patch(const Observer& observer, const Due& due) const;
  std::size_t cost(const Observer& observer, const Due& due) const;

  int range_;
  std::uint64_t updates_ = 0;
  std::uint64_t writes_ = 0;
  std::vector<Tracked> entities_;
  std::vector<Slot> free_slots_;
  boost::unordered_flat_map<EntityId, Slot> slot_of_;
  std::vector<Placed> grid_;  // in order of cell, so that neighbours in a row lie together
  std::vector<Observer> observers_;

  // Of the telling in progress.
  std::vector<Due> due_;
  std::string items_;
};

}  // namespace parlor::replication
