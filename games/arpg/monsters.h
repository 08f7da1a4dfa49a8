// Monsters wander, chase, fight, die and respawn.
#pragma once

#include "games/arpg/state.h"

namespace parlor::arpg {

struct Kill {
  static constexpr std::string_view name = "kill";
  std::string monster;
  int experience = 0;
  int gold = 0;
  std::optional<std::string> item{};
};
PARLOR_FIELDS(Kill, monster, experience, gold, item)

Monster spawn(const Land& land, int lair);
void run_monsters(const Land& land, State& state, Step& step);
/// Makes idle monsters that notice this hero attack it.
void alert_monsters(const Land& land, State& state, Seat seat);
/// The monster must be alive. It either attacks the hero, or dies and rewards the hero.
void hit_monster(const Land& land, State& state, int lair, Seat seat, int damage, Step& step);

}  // namespace parlor::arpg
