// Everything that changes in one instance of the world.
#pragma once

#include "games/arpg/character.h"
#include "games/arpg/land.h"
#include "parlor/scene.h"

namespace parlor::arpg {

inline constexpr int tick_rate = 20;
inline constexpr int sight = 1200;

// A hero's entity id is its seat. The monsters' ids follow in the order of their lairs, and then the projectiles' ids.
inline constexpr EntityId first_monster = 10'000;
inline constexpr EntityId first_projectile = 20'000;

/// An entity's last attack or skill. It is a part of the entity so that only nearby players learn of it, while an event
/// would go to the whole world.
struct Deed {
  static constexpr bool packed = true;
  std::int64_t tick = 0;
  std::string skill;
  EntityId target = 0;

  bool operator==(const Deed&) const = default;
};
PARLOR_FIELDS(Deed, tick, skill, target)

struct Hero {
  std::string name;
  Character character;
  std::optional<Vec> goal{};
  std::optional<Deed> deed{};
  std::optional<bool> guest{};  // This is empty in a world that was stored in format 5.
};
PARLOR_FIELDS(Hero, name, character, goal, deed, guest)

struct Monster {
  Vec at{};
  Vec goal{};
  int life = 0;
  int wait = 0;  // The number of ticks until it strikes, wanders on or respawns.
  std::optional<Seat> foe{};
  std::optional<Deed> deed{};
};
PARLOR_FIELDS(Monster, at, goal, life, wait, foe, deed)

struct Projectile {
  EntityId id = 0;
  std::string skill;
  Vec at{};
  Seat caster = 0;
  int lair = 0;  // The lair of its target.
  int damage = 0;
};
PARLOR_FIELDS(Projectile, id, skill, at, caster, lair, damage)

struct State {
  std::vector<std::optional<Hero>> heroes{};  // They go by seat, up to the highest that was ever taken.
  std::vector<Monster> monsters{};            // It is indexed by lair.
  std::vector<Projectile> projectiles{};
  EntityId projectiles_cast = 0;

  bool is_alive(Seat seat) const { return heroes[seat] && heroes[seat]->character.life > 0; }
};
PARLOR_FIELDS(State, heroes, monsters, projectiles, projectiles_cast)

}  // namespace parlor::arpg
