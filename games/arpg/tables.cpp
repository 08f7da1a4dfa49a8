#include "games/arpg/tables.h"

#include "parlor/tables.h"

namespace parlor::arpg {
namespace {

constexpr int max_number = 1'000'000;  // This keeps every product and sum in the game from overflowing.
constexpr int max_speed = 50;          // A faster body could step over a wall.
constexpr int max_side = 256;          // With the limits on rows, this makes arpg.tables fit a frame.
constexpr int max_lairs = 4096;

void require(bool condition, const std::string& cause) {
  if (!condition) throw BadValue(cause);
}

void require_range(const std::string& column, int value, int min = 0, int max = max_number) {
  require(value >= min && value <= max, column + ": expected " + std::to_string(min) + " to " + std::to_string(max) +
                                            ", not " + std::to_string(value));
}

/// Stored characters refer to ids, so a change of letter case must not make a different id.
void lower(std::string& text) {
  for (char& letter : text) letter = letter >= 'A' && letter <= 'Z' ? static_cast<char>(letter - 'A' + 'a') : letter;
}

template <class Row>
void vet_names(Row& row, const std::vector<Row>& above) {
  lower(row.id);
  require(row.id.size() <= 16 && row.id.find_first_not_of("abcdefghijklmnopqrstuvwxyz0123456789_") == std::string::npos,
          "id: expected 1 to 16 of a-z, 0-9 and _");
  require(!find(above, row.id), "id: an earlier row is " + row.id + " too");
  require(row.name.size() <= 60, "name: expected at most 60 bytes");
}

void vet_level(Level& row, const std::vector<Level>& above) {
  require(row.level == std::ssize(above) + 1, "level: expected " + std::to_string(above.size() + 1));
  require(!above.empty() || row.experience == 0, "experience: the first level needs 0");
  if (!above.empty()) require_range("experience", row.experience, above.back().experience + 1, 1000 * max_number);
  require_range("life", row.life, 1);
  require_range("mana", row.mana);
  require_range("power", row.power);
}

void vet_skill(Skill& row, const std::vector<Skill>& above) {
  vet_names(row, above);
  require_range("power", row.power);
  require_range("range", row.range, 0, max_range);
  require_range("radius", row.radius, 0, max_radius);
  require_range("mana", row.mana);
  require_range("cooldown", row.cooldown, 1);
}

void vet_item(Item& row, const std::vector<Item>& above) {
  vet_names(row, above);
  require_range("power", row.power);
  require_range("price", row.price);
  require_range("resale", row.resale, 0, row.price);  // Otherwise buying and selling would make gold.
}

void vet_species(Species& row, const std::vector<Species>& above, const std::vector<Item>& items) {
  vet_names(row, above);
  lower(row.mark);
  require(row.mark.size() == 1 && row.mark >= "a" && row.mark <= "z", "mark: expected one letter, a to z");
  require(std::ranges::count(above, row.mark, &Species::mark) == 0, "mark: an earlier row has " + row.mark + " too");
  require_range("life", row.life, 1);
  require_range("damage", row.damage);
  require_range("cooldown", row.cooldown, 1);
  require_range("speed", row.speed, 0, max_speed);
  require_range("notice", row.notice, 0, max_range);
  require_range("respawn", row.respawn, 1);
  require_range("experience", row.experience);
  require_range("gold", row.gold);
  require_range("drop_percent", row.drop_percent, 0, 100);
  if (row.drop) lower(*row.drop);
  require(!row.drop || find(items, *row.drop), "drop: items.csv has no such id; for none, leave the cell empty");
}

void vet_world(World& row, const std::vector<Item>& items) {
  require_range("seats", row.seats, 1, max_world_seats);
  require_range("gold", row.gold);
  if (!row.weapon) return;
  lower(*row.weapon);
  const Item* weapon = find(items, *row.weapon);
  require(weapon && weapon->kind == ItemKind::weapon,
          "weapon: items.csv has no weapon with that id; for none, leave the cell empty");
}

Map read_map(const Files& files, const std::vector<Species>& monsters) {
  std::string marks = "#.@";
  for (const Species& species : monsters) marks += species.mark;
  Map map;
  std::ptrdiff_t lairs = 0;
  read_lines(files, "map.txt", [&](std::string row) {
    lower(row);
    const std::size_t unknown = row.find_first_not_of(marks);
    require(unknown == std::string::npos,
            "character " + std::to_string(unknown + 1) + " is not #, ., @ or a mark in monsters.csv");
    require(row.size() <= max_side && map.rows.size() < max_side, "a map is at most 256 by 256 tiles");
    map.rows.push_back(row);
    require(row.size() == map.rows.front().size(), "this row has " + std::to_string(row.size()) +
                                                       " tiles, and the first has " +
                                                       std::to_string(map.rows.front().size()));
    lairs += std::ranges::count_if(row, [](char mark) { return mark >= 'a'; });
    require(lairs <= max_lairs, "a map has at most 4,096 monsters");
  });
  const auto has_start = [](const std::string& row) { return row.find('@') != std::string::npos; };
  require(std::ranges::any_of(map.rows, has_start), "map.txt: there is no @ for heroes to start at");
  return map;
}

}  // namespace

Tables read_tables(const Files& files) {
  Tables tables;
  tables.levels = read_table<Level>(files, "levels.csv", 100, vet_level);
  tables.skills = read_table<Skill>(files, "skills.csv", 8, vet_skill);
  tables.items = read_table<Item>(files, "items.csv", 100, vet_item);
  tables.monsters = read_table<Species>(
      files, "monsters.csv", 26, [&](Species& row, const auto& above) { vet_species(row, above, tables.items); });
  tables.world =
      read_table<World>(files, "world.csv", 1, [&](World& row, const auto&) { vet_world(row, tables.items); }).front();
  tables.map = read_map(files, tables.monsters);
  return tables;
}

}  // namespace parlor::arpg
