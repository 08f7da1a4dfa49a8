#include "games/arpg/monsters.h"

namespace parlor::arpg {
namespace {

constexpr int reach = 100;
constexpr int wander_radius = 200;
constexpr int wander_ticks = 3 * tick_rate;
constexpr int revive_ticks = 3 * tick_rate;

bool can_chase(const Land& land, const State& state, int lair, Seat seat) {
  return state.is_alive(seat) && within(state.heroes[seat]->character.at, land.lairs()[lair].at, territory);
}

void start_attacking(Monster& monster, Seat seat) {
  if (monster.foe) return;
  monster.foe = seat;
  monster.wait = tick_rate / 2;
}

void wander(const Land& land, Monster& monster, int lair, Step& step) {
  const Species& species = land.species_in(lair);
  monster.at = land.toward(monster.at, monster.goal, species.speed / 2);
  if (monster.wait > 0) return;
  const Angle angle = step.random().below(full_turn);
  monster.goal = land.lairs()[lair].at + direction(angle, step.random().below(wander_radius));
  monster.wait = wander_ticks + step.random().below(wander_ticks);
  monster.life = std::min(monster.life + species.life / 4, species.life);
}

void fight(const Land& land, Monster& monster, const Species& species, Character& hero, Step& step) {
  if (!within(monster.at, hero.at, reach)) {
    monster.at = land.toward(monster.at, hero.at, species.speed);
  } else if (monster.wait == 0) {
    monster.wait = species.cooldown;
    monster.deed = {step.tick(), "", static_cast<EntityId>(*monster.foe)};
    hero.life = std::max(hero.life - std::max(species.damage - power_of(land, hero.armor), 1), 0);
    if (hero.life == 0) hero.revives_in = revive_ticks;
  }
}

/// Once a character is made, this is its only source of gold, items and experience.
Kill reward(const Land& land, Character& hero, const Species& species, Random& random) {
  Kill kill{species.id, std::min(species.experience, std::numeric_limits<int>::max() - hero.experience),
            std::min(species.gold, max_gold - hero.gold)};
  hero.experience += kill.experience;
  hero.gold += kill.gold;
  hero.looted += kill.gold;
  if (species.drop && random.below(100) < species.drop_percent && hero.has_room_for(*species.drop, 1)) {
    kill.item = species.drop;
    hero.add(*species.drop, 1);
    hero.looted += find(land.items, *species.drop)->price;
  }
  const int level = level_at(land, hero.experience);
  if (std::exchange(hero.level, level) != level && hero.life > 0) refill(land, hero);
  return kill;
}

}  // namespace

Monster spawn(const Land& land, int lair) {
  return {.at = land.lairs()[lair].at, .goal = land.lairs()[lair].at, .life = land.species_in(lair).life};
}

void run_monsters(const Land& land, State& state, Step& step) {
  for (int lair = 0; lair < std::ssize(state.monsters); ++lair) {
    Monster& monster = state.monsters[lair];
    if (monster.wait > 0) --monster.wait;
    if (monster.foe && !can_chase(land, state, lair, *monster.foe)) monster.foe.reset();
    if (monster.life == 0) {
      if (monster.wait == 0) monster = spawn(land, lair);
    } else if (monster.foe) {
      fight(land, monster, land.species_in(lair), state.heroes[*monster.foe]->character, step);
    } else {
      wander(land, monster, lair, step);
    }
  }
}

void alert_monsters(const Land& land, State& state, Seat seat) {
  const Vec at = state.heroes[seat]->character.at;
  for (const int lair : land.lairs_near(at)) {
    Monster& monster = state.monsters[lair];
    const int notice = land.species_in(lair).notice;
    if (notice == 0 || monster.life == 0 || monster.foe || !within(monster.at, at, notice)) continue;
    if (can_chase(land, state, lair, seat) && land.is_clear(monster.at, at)) start_attacking(monster, seat);
  }
}

void hit_monster(const Land& land, State& state, int lair, Seat seat, int damage, Step& step) {
  Monster& monster = state.monsters[lair];
  monster.life -= damage;
  if (monster.life > 0) return start_attacking(monster, seat);
  const Species& species = land.species_in(lair);
  monster = {.at = monster.at, .wait = species.respawn};
  step.emit(Audience::only(seat), reward(land, state.heroes[seat]->character, species, step.random()));
}

}  // namespace parlor::arpg
