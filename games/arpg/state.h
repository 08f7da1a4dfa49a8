// All that changes in one instance of the world.
#pragma once

#include "games/arpg/character.h"
#include "games/arpg/land.h"
#include "parlor/scene.h"

namespace parlor::arpg {

inline constexpr int tick_rate = 20;
inline constexpr int sight = 1200;

// A hero's entity id is its seat. The monsters follow by lair, and then the projectiles.
inline constexpr EntityId first_monster = 10'000;
inline constexpr EntityId first_projectile = 20'000;

/// An event would go to the whole world, so those nearby learn of a blow from its dealer's entity.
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
  std::optional<bool> guest{};  // a world that was stored in format 5 does not say
};
PARLOR_FIELDS(Hero, name, character, goal, deed, guest)

struct Monster {
  Vec at{};
  Vec goal{};
  int life = 0;
  int wait = 0;  // ticks until it strikes, wanders on or respawns
  std::optional<Seat> foe{};
  std::optional<Deed> deed{};
};
PARLOR_FIELDS(Monster, at, goal, life, wait, foe, deed)

struct Projectile {
  EntityId id = 0;
  std::string skill;
  Vec at{};
  Seat caster = 0;
  int lair = 0;  // of its target
  int damage = 0;
};
PARLOR_FIELDS(Projectile, id, skill, at, caster, lair, damage)

struct State {
  std::vector<std::optional<Hero>> heroes{};  // by seat, up to the highest that was ever taken
  std::vector<Monster> monsters{};            // by lair
  std::vector<Projectile> projectiles{};
  EntityId projectiles_cast = 0;

  bool is_alive(Seat seat) const { return heroes[seat] && heroes[seat]->character.life > 0; }
};
PARLOR_FIELDS(State, heroes, monsters, projectiles, projectiles_cast)

}  // namespace parlor::arpg
