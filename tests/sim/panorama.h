#pragma once

#include "parlor/scene.h"
#include "replication/tick_reader.h"
#include "replication/view.h"

namespace parlor::sim {

/// All that a world shows at one tick, and what each seat may know of it, worked out with no grid and no patches.
class Panorama final : private UntypedScene {
 public:
  explicit Panorama(const match::RoomState& state);

  /// Returns what is wrong with a client's copy, or an empty text. It assumes that the world is too small to use up a
  /// budget.
  std::string flaw_in(const replication::Entities& copy, Seat seat) const;

 private:
  struct Body {
    Vec at;
    Data value;
  };

  void show(EntityId id, Vec at, Node entity) override { bodies_[id] = {at, Data(entity)}; }
  void look(Seat seat, Vec from) override { eyes_[seat] = from; }

  int sight_;
  std::map<std::uint64_t, Body> bodies_;
  std::map<Seat, Vec> eyes_;
};

}  // namespace parlor::sim
