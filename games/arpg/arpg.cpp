#include "games/arpg/arpg.h"

namespace parlor::arpg {
namespace {

constexpr int alert_interval = 5;  // It is in ticks.

/// The tables may have changed since this character was last in the world.
void fit(const Land& land, Character& hero, Seat seat) {
  hero.level = level_at(land, hero.experience);
  hero.life = std::min(hero.life, level_of(land, hero).life);
  hero.mana = std::min(hero.mana, level_of(land, hero).mana);
  hero.cooldowns.resize(land.skills.size());
  if (!land.map.fits(hero.at)) hero.at = land.start_of(seat);
}

bool fits(const Land& land, const Monster& monster, int lair) {
  const Vec home = land.lairs()[lair].at;
  return monster.life == 0 || (monster.life <= land.species_in(lair).life && land.map.fits(monster.at) &&
                               within(monster.at, home, territory) && within(monster.goal, home, territory));
}

Verdict check_walk(const Land& land, Vec from, Vec to) {
  Refusal blocked{"blocked", "a wall is in the way"};
  if (!land.map.fits(to)) return blocked;
  if (!within(from, to, sight)) return Refusal{"out_of_range", "that is too far away"};
  return land.is_clear(from, to) ? Verdict() : blocked;
}

void walk_on(const Land& land, Hero& hero) {
  const Vec next = land.toward(hero.character.at, *hero.goal, stride);
  if (std::exchange(hero.character.at, next) == next) hero.goal.reset();
}

void regenerate(const Land& land, Character& hero) {
  const Level& level = level_of(land, hero);
  hero.life = std::min(hero.life + (level.life + 49) / 50, level.life);
  hero.mana = std::min(hero.mana + (level.mana + 19) / 20, level.mana);
}

void count_down_to_revival(const Land& land, Hero& hero, Seat seat) {
  hero.goal.reset();
  if (--hero.character.revives_in > 0) return;
  hero.character.at = land.start_of(seat);
  refill(land, hero.character);
}

}  // namespace

State Arpg::setup(const Options&, Step& step) const {
  State state;
  on_resume(state, step);
  return state;
}

void Arpg::on_resume(State& state, Step& step) const {
  state.projectiles.clear();
  state.monsters.resize(std::min(state.monsters.size(), land_.lairs().size()));
  for (int lair = 0; lair < std::ssize(land_.lairs()); ++lair) {
    if (lair == std::ssize(state.monsters)) state.monsters.push_back(spawn(land_, lair));
    if (!fits(land_, state.monsters[lair], lair)) state.monsters[lair] = spawn(land_, lair);
  }
  for (Seat seat = 0; seat < std::ssize(state.heroes); ++seat) {
    if (!state.heroes[seat]) continue;
    fit(land_, state.heroes[seat]->character, seat);
    state.heroes[seat]->guest = step.is_guest(seat);
  }
}

Character Arpg::create(const Creation&) const {
  Character hero{.gold = land_.world.gold, .weapon = land_.world.weapon};
  if (hero.weapon) hero.add(*hero.weapon, 1);
  refill(land_, hero);
  return hero;
}

void Arpg::enter(State& state, Seat seat, const std::string& name, const Character& character, Step& step) const {
  if (seat >= std::ssize(state.heroes)) state.heroes.resize(seat + 1);
  state.heroes[seat] = {.name = name, .character = character, .guest = step.is_guest(seat)};
  fit(land_, state.heroes[seat]->character, seat);
}

void Arpg::on_seat(State& state, Seat seat, SeatChange change, Step&) {
  if (change != SeatChange::left) return;
  state.heroes[seat].reset();
  std::erase_if(state.projectiles, [&](const Projectile& projectile) { return projectile.caster == seat; });
  for (Monster& monster : state.monsters) {
    if (monster.foe == seat) monster.foe.reset();
  }
}

Verdict Arpg::check(const State& state, Seat seat, const Command& command) const {
  const Character& hero = character(state, seat);
  const auto* walk = std::get_if<Walk>(&command);
  const auto* cast = std::get_if<Cast>(&command);
  if ((walk || cast) && hero.life == 0) return Refusal{"dead", "you are dead"};
  if (walk) return check_walk(land_, hero.at, walk->to);
  if (cast) return check_cast(land_, state, seat, *cast);
  if (const auto* buy = std::get_if<Buy>(&command)) return check_buy(land_, hero, *buy);
  if (const auto* sell = std::get_if<Sell>(&command)) return check_sell(land_, hero, *sell);
  return check_equip(land_, hero, std::get<Equip>(command));
}

void Arpg::apply(State& state, Seat seat, const Command& command, Step& step) const {
  Hero& hero = *state.heroes[seat];
  if (const auto* walk = std::get_if<Walk>(&command)) hero.goal = walk->to;
  if (const auto* cast = std::get_if<Cast>(&command)) apply_cast(land_, state, seat, *cast, step);
  if (const auto* buy = std::get_if<Buy>(&command)) apply_buy(land_, hero.character, *buy);
  if (const auto* sell = std::get_if<Sell>(&command)) apply_sell(land_, hero.character, *sell);
  if (const auto* equip = std::get_if<Equip>(&command)) apply_equip(land_, hero.character, *equip);
}

void Arpg::vet(const Control& control) {
  const auto is_on_stick = [](int axis) { return axis >= -full_stick && axis <= full_stick; };
  if (!is_on_stick(control.move.x) || !is_on_stick(control.move.y)) throw BadValue("move: expected -100 to 100");
}

void Arpg::steer(State& state, Seat seat, const Control& control, Step&) const {
  if (control.move == Vec{} || !state.is_alive(seat)) return;
  Hero& hero = *state.heroes[seat];
  hero.goal.reset();
  hero.character.at = land_.map.step(hero.character.at, control.move);
}

void Arpg::tick(State& state, Step& step) const {
  const std::int64_t now = step.tick();
  for (Seat seat = 0; seat < std::ssize(state.heroes); ++seat) {
    if (!state.heroes[seat]) continue;
    Hero& hero = *state.heroes[seat];
    for (int& cooldown : hero.character.cooldowns) cooldown = std::max(cooldown - 1, 0);
    if (hero.character.life == 0) {
      count_down_to_revival(land_, hero, seat);
      continue;
    }
    if (hero.goal) walk_on(land_, hero);
    if (now % tick_rate == 0) regenerate(land_, hero.character);
    if ((now + seat) % alert_interval == 0) alert_monsters(land_, state, seat);
  }
  run_projectiles(land_, state, step);
  run_monsters(land_, state, step);
}

void Arpg::show(const State& state, Scene<Entity>& scene) const {
  const auto put = [&](EntityId id, const Entity& entity) { scene.show(id, entity.at, entity); };
  for (Seat seat = 0; seat < std::ssize(state.heroes); ++seat) {
    if (!state.heroes[seat]) continue;
    const auto& [name, hero, goal, deed, guest] = *state.heroes[seat];
    put(seat, {EntityKind::hero, name, hero.at, hero.life, level_of(land_, hero).life, hero.level, deed,
               guest.value_or(false)});
    scene.look(seat, hero.at);
  }
  for (int lair = 0; lair < std::ssize(state.monsters); ++lair) {
    const Monster& monster = state.monsters[lair];
    const Species& species = land_.species_in(lair);
    if (monster.life == 0) continue;
    put(first_monster + lair,
        {EntityKind::monster, species.id, monster.at, monster.life, species.life, 0, monster.deed});
  }
  for (const Projectile& projectile : state.projectiles)
    put(projectile.id, {EntityKind::projectile, projectile.skill, projectile.at});
}

}  // namespace parlor::arpg
