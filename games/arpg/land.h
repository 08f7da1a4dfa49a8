// The data tables, with what is computed from the map. A Land is made once, and never changes.
#pragma once

#include "games/arpg/tables.h"

namespace parlor::arpg {

inline constexpr int territory = 1000;  // No monster goes further than this from its lair.

struct Lair {
  Vec at;
  int species = 0;
};

class Land : public Tables {
 public:
  explicit Land(Tables tables);

  Vec start_of(Seat seat) const { return starts_[seat % starts_.size()]; }
  const std::vector<Lair>& lairs() const { return lairs_; }
  const Species& species_in(int lair) const { return monsters[lairs_[lair].species]; }

  /// Returns every lair whose monster can be within max_range of this point. Monsters stay in their territories, so
  /// this is computed in advance, and a tick never compares every hero with every monster.
  const std::vector<int>& lairs_near(Vec at) const { return cells_[cell_of(at)]; }

  /// Returns whether a body could move in a straight line between the two points.
  bool is_clear(Vec from, Vec to) const;
  Vec toward(Vec from, Vec to, int speed) const { return map.slide(from, limit(to - from, speed)); }

 private:
  void add_lair(Lair lair);
  std::size_t cell_of(Vec at) const;

  std::vector<Vec> starts_;
  std::vector<Lair> lairs_;
  std::vector<std::vector<int>> cells_;
};

}  // namespace parlor::arpg
