#include "games/arpg/skills.h"

#include "games/arpg/monsters.h"

namespace parlor::arpg {
namespace {

constexpr int projectile_speed = 60;

std::optional<EntityId> nearest_monster(const Land& land, const State& state, Vec from, int range) {
  std::optional<EntityId> nearest;
  for (const int lair : land.lairs_near(from)) {
    const Monster& monster = state.monsters[lair];
    if (monster.life == 0 || !within(from, monster.at, range) || !land.is_clear(from, monster.at)) continue;
    nearest = first_monster + lair;
    range = length(monster.at - from);
  }
  return nearest;
}

std::optional<EntityId> target_of(const Land& land, const State& state, Seat seat, const Skill& skill,
                                  const Cast& cast) {
  if (cast.target) return cast.target;
  if (skill.effect == Effect::heal) return seat;
  return nearest_monster(land, state, state.heroes[seat]->character.at, skill.range);
}

/// Returns the target's position, or nothing if the target is dead or of the wrong kind for the skill.
std::optional<Vec> place_of(const State& state, const Skill& skill, EntityId target) {
  if (skill.effect == Effect::heal) {
    if (target >= state.heroes.size() || !state.is_alive(static_cast<Seat>(target))) return {};
    return state.heroes[target]->character.at;
  }
  if (target < first_monster || target - first_monster >= state.monsters.size()) return {};
  const Monster& monster = state.monsters[target - first_monster];
  return monster.life > 0 ? std::optional(monster.at) : std::nullopt;
}

void hit_area(const Land& land, State& state, Vec center, int radius, Seat seat, int damage, Step& step) {
  for (const int lair : land.lairs_near(center)) {
    const Monster& monster = state.monsters[lair];
    if (monster.life > 0 && within(monster.at, center, radius)) hit_monster(land, state, lair, seat, damage, step);
  }
}

/// Moves the projectile. Returns false once it has hit or its target is dead.
bool fly(const Land& land, State& state, Projectile& projectile, Step& step) {
  const Monster& target = state.monsters[projectile.lair];
  if (target.life == 0) return false;
  projectile.at = projectile.at + limit(target.at - projectile.at, projectile_speed);
  if (!within(projectile.at, target.at, half_body)) return true;
  hit_monster(land, state, projectile.lair, projectile.caster, projectile.damage, step);
  return false;
}

}  // namespace

Verdict check_cast(const Land& land, const State& state, Seat seat, const Cast& cast) {
  const Character& hero = state.heroes[seat]->character;
  const Skill* skill = find(land.skills, cast.skill);
  if (!skill) return Refusal{"no_such_skill", "there is no such skill"};
  if (hero.cooldowns[skill - land.skills.data()] > 0) return Refusal{"on_cooldown", "that skill is not ready"};
  if (hero.mana < skill->mana) return Refusal{"no_mana", "you do not have the mana"};

  const std::optional<EntityId> target = target_of(land, state, seat, *skill, cast);
  const std::optional<Vec> place = target ? place_of(state, *skill, *target) : std::nullopt;
  // The answer must not tell whether something out of sight is alive.
  if (!place || !within(hero.at, *place, sight)) return Refusal{"no_target", "there is nothing to use that on"};
  if (!within(hero.at, *place, skill->range)) return Refusal{"out_of_range", "that is too far away"};
  if (!land.is_clear(hero.at, *place)) return Refusal{"blocked", "a wall is in the way"};
  return {};
}

void apply_cast(const Land& land, State& state, Seat seat, const Cast& cast, Step& step) {
  Character& hero = state.heroes[seat]->character;
  const Skill& skill = *find(land.skills, cast.skill);
  const EntityId target = *target_of(land, state, seat, skill, cast);
  hero.mana -= skill.mana;
  hero.cooldowns[&skill - land.skills.data()] = skill.cooldown;
  state.heroes[seat]->deed = {step.tick(), skill.id, target};

  const auto lair = static_cast<int>(target - first_monster);
  const int damage = skill.power + level_of(land, hero).power + power_of(land, hero.weapon);
  switch (skill.effect) {
    case Effect::strike: return hit_monster(land, state, lair, seat, damage, step);
    case Effect::area: return hit_area(land, state, state.monsters[lair].at, skill.radius, seat, damage, step);
    case Effect::projectile: {
      const EntityId id = first_projectile + state.projectiles_cast++ % 1'000'000'000;
      return state.projectiles.push_back({id, skill.id, hero.at, seat, lair, damage});
    }
    case Effect::heal: {
      Character& healed = state.heroes[target]->character;
      healed.life = std::min(healed.life + skill.power, level_of(land, healed).life);
    }
  }
}

void run_projectiles(const Land& land, State& state, Step& step) {
  for (Projectile& projectile : std::exchange(state.projectiles, {})) {
    if (fly(land, state, projectile, step)) state.projectiles.push_back(std::move(projectile));
  }
}

}  // namespace parlor::arpg
