// The stored part of a hero. It is also everything that its player is told in private.
#pragma once

#include "games/arpg/tables.h"

namespace parlor::arpg {

inline constexpr int max_gold = 1'000'000'000;
inline constexpr int max_stacks = 12;
inline constexpr int max_count = 99;

struct Stack {
  static constexpr bool packed = true;
  std::string item;
  int count = 0;
};
PARLOR_FIELDS(Stack, item, count)

struct Character {
  Vec at{};
  int life = 0;
  int mana = 0;
  int revives_in = 0;
  std::vector<int> cooldowns{};  // These are stored, so that leaving and coming back gains nothing.
  int level = 1;
  int experience = 0;
  int gold = 0;
  std::vector<Stack> bag{};
  std::optional<std::string> weapon{};
  std::optional<std::string> armor{};
  std::int64_t looted = 0;  // The value of all loot so far. It lets anyone audit the gold and the bag.

  int count_of(std::string_view item) const;
  bool has_room_for(std::string_view item, int count) const;
  void add(const std::string& item, int count);
  void remove(const std::string& item, int count);
};
PARLOR_FIELDS(Character, at, life, mana, revives_in, cooldowns, level, experience, gold, bag, weapon, armor, looted)

inline const Level& level_of(const Tables& tables, const Character& hero) { return tables.levels[hero.level - 1]; }
int level_at(const Tables& tables, int experience);
int power_of(const Tables& tables, const std::optional<std::string>& item);
void refill(const Tables& tables, Character& hero);

}  // namespace parlor::arpg
