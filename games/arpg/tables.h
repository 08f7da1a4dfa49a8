// The data that a designer decides. Each struct is a row of the file of that name in tables/. docs/arpg.md explains the
// columns.
#pragma once

#include <algorithm>

#include "games/arpg/walk.h"
#include "parlor/game.h"

namespace parlor::arpg {

inline constexpr int max_range = 800;
inline constexpr int max_radius = 400;

struct World {
  int seats = 0;
  int gold = 0;
  std::optional<std::string> weapon;
};
PARLOR_FIELDS(World, seats, gold, weapon)

struct Level {
  int level = 0;
  int experience = 0;
  int life = 0;
  int mana = 0;
  int power = 0;
};
PARLOR_FIELDS(Level, level, experience, life, mana, power)

enum class Effect { strike, projectile, area, heal };
PARLOR_ENUM(Effect, strike, projectile, area, heal)

struct Skill {
  std::string id;
  std::string name;
  Effect effect = Effect::strike;
  int power = 0;
  int range = 0;
  int radius = 0;
  int mana = 0;
  int cooldown = 0;
};
PARLOR_FIELDS(Skill, id, name, effect, power, range, radius, mana, cooldown)

enum class ItemKind { weapon, armor, trophy };
PARLOR_ENUM(ItemKind, weapon, armor, trophy)

struct Item {
  std::string id;
  std::string name;
  ItemKind kind = ItemKind::trophy;
  int power = 0;
  int price = 0;
  int resale = 0;
  bool for_sale = false;
};
PARLOR_FIELDS(Item, id, name, kind, power, price, resale, for_sale)

struct Species {
  std::string id;
  std::string name;
  std::string mark;
  int life = 0;
  int damage = 0;
  int cooldown = 0;
  int speed = 0;
  int notice = 0;
  int respawn = 0;
  int experience = 0;
  int gold = 0;
  std::optional<std::string> drop;
  int drop_percent = 0;
};
PARLOR_FIELDS(Species, id, name, mark, life, damage, cooldown, speed, notice, respawn, experience, gold, drop,
              drop_percent)

struct Tables {
  World world;
  Map map;
  std::vector<Level> levels;
  std::vector<Skill> skills;
  std::vector<Item> items;
  std::vector<Species> monsters;
};
PARLOR_FIELDS(Tables, world, map, levels, skills, items, monsters)

/// Throws BadValue, which names the file, the line and the cause.
Tables read_tables(const Files& files);

/// Returns null if no row has that id.
template <class Row>
const Row* find(const std::vector<Row>& rows, std::string_view id) {
  const auto row = std::ranges::find(rows, id, &Row::id);
  return row == rows.end() ? nullptr : &*row;
}

}  // namespace parlor::arpg
