#pragma once

#include <boost/unordered/unordered_flat_map.hpp>

#include "match/room_state.h"
#include "replication/entity_history.h"

namespace parlor::replication {

/// Decides which seat of a world is told of which entity. An entity's change is encoded once a tick for each
/// form that is in use, and then only copied.
///
/// An entity enters a seat's sight at the game's range and leaves it an eighth further out, so that one on the edge
/// does not flicker. A seat that is owed more than its budget gets the nearest first, and the others less often.
class Interest final : private UntypedScene {
 public:
  static constexpr std::size_t budget_bytes = 1400;  // This is for one seat and one tick.
  /// A tick that may be lost keeps its whole push within this size, to fit a datagram. A large view or many departures
  /// can take only half of it from the entities.
  static constexpr std::size_t datagram_budget_bytes = 1100;

  /// The state's rules must outlive it.
  explicit Interest(const match::RoomState& state);

  /// Call it once a tick. Throws if the game does, or if it shows what cannot be sent.
  void update(const match::RoomState& state);
  /// Appends the list of what this seat has to be told, and takes it as told.
  void write_changes(Seat seat, PatchForm form, std::string& out);
  /// Does the same in the cumulative form, where the seat is told again until it has applied a tick that told it.
  /// Bit N of `applied` stands for the seat's tick N + 1 before this one. `out` holds the rest of the push.
  void write_cumulative(Seat seat, std::uint32_t applied, bool may_be_lost, std::string& out);
  /// Call it when a client has cleared its entities.
  void forget(Seat seat) {
    observers_[seat].known.clear();
    observers_[seat].departures.clear();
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
    std::uint64_t known_to = 0;  // This is `writes_` at the last write for a seat that has it in sight.
    EntityEntries entries{};
    std::unique_ptr<EntityHistory> history{};  // It is kept while cumulative ticks carry the entity.
    std::uint64_t history_used_at = 0;
  };
  struct Known {
    Slot slot;
    EntityId id;
    /// With cumulative ticks, the client holds the entity as it was at this update or later. At 0 it may lack it.
    std::uint64_t version;
    std::uint32_t current_at;  // These are the low bits of the last update at which the seat was up to date.
    std::uint32_t carried;     // Bit N is set if the seat's cumulative tick N before its last had the entity.
  };
  struct Departure {
    EntityId id;
    std::uint64_t since;
  };
  struct Observer {
    Vec at{};
    std::uint64_t updated_at = 0;
    std::vector<Known> known{};
    std::vector<Departure> departures{};  // The client has not yet acknowledged these.
    std::uint64_t knew_all = 0;           // This is the last update after which the seat knew every entity in sight.
  };
  struct Placed {
    std::int64_t cell;
    Vec at;
    Slot slot;
  };
  struct Due {
    Slot slot;
    std::optional<std::size_t> known;  // This is its index in Observer::known.
    std::string_view entry{};
    std::int64_t rank = 0;
  };

  void show(EntityId id, Vec at, Node entity) override;
  void look(Seat seat, Vec from) override;

  std::int64_t cell_of(Vec at) const;
  void keep_history(Tracked& tracked) const;
  bool stays_in_sight(const Observer& observer, const Known& known) const;
  std::size_t find_due(Observer& observer);
  void find_newcomers(const Observer& observer);
  void keep_to_budget(const Observer& observer, std::size_t budget);
  std::string_view entry_for(const Observer& observer, const Due& due, PatchForm form);
  Known& note_sent(Observer& observer, const Due& due) const;
  void take_applied(Observer& observer, std::uint32_t applied) const;
  std::string_view cumulative_entry_for(const Observer& observer, const Due& due);

  int range_;
  const Type& entity_type_;
  std::uint64_t updates_ = 0;
  std::uint64_t writes_ = 0;
  std::vector<Tracked> entities_;
  std::vector<Slot> free_slots_;
  boost::unordered_flat_map<EntityId, Slot> slot_of_;
  std::vector<Placed> grid_;  // It is sorted by cell, so that the neighbours in a row lie together.
  std::vector<Observer> observers_;

  // These belong to the current write.
  std::vector<Due> due_;
  std::string items_;
};

}  // namespace parlor::replication
