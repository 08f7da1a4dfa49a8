#include "games/arpg/arpg.h"

#include "parlor/rules_of.h"
#include "sim/playbook.h"

namespace parlor::sim {
namespace {

using arpg::Arpg;

/// Instances fill quickly, heroes start at the edge of each other's sight, and each kill brings the same loot.
Files small_tables() {
  return {
      {"world.csv", "seats,gold,weapon\n3,50,\n"},
      {"levels.csv", "level,experience,life,mana,power\n1,0,30,50,1\n2,5,40,50,2\n"},
      {"skills.csv", R"(id,name,effect,power,range,radius,mana,cooldown
quake,Quake,area,9,800,300,0,4
bolt,Bolt,projectile,9,800,0,0,2
)"},
      {"items.csv", R"(id,name,kind,power,price,resale,for_sale
sword,Sword,weapon,2,11,5,true
jelly,Jelly,trophy,0,3,2,true
)"},
      {"monsters.csv",
       R"(id,name,mark,life,damage,cooldown,speed,notice,respawn,experience,gold,drop,drop_percent
slime,Slime,s,8,9,10,12,400,15,1,7,jelly,100
)"},
      {"map.txt", R"(..............................
..@....s......@......s.....@..
..............................
)"},
  };
}

Data arpg_control(Schedule& dice, const replication::RoomView& view) {
  const bool eastward = (view.tick / 40 + *view.seat) % 2 == 0;
  return encode(Arpg::Control{{eastward ? 100 : -100, dice.between(-30, 30)}});
}

std::string arpg_command(Schedule& dice) {
  const std::string_view item = dice.percent(50) ? "sword" : "jelly";
  if (dice.percent(10)) return fmt::format(R"("do":"equip","item":"{}")", item);
  if (dice.percent(40)) return fmt::format(R"("do":"cast","skill":"{}")", dice.percent(50) ? "quake" : "bolt");
  return fmt::format(R"("do":"{}","item":"{}","count":{})", dice.percent(50) ? "buy" : "sell", item,
                     dice.one_of({1, 1, 1, 2, 3, -1}));
}

}  // namespace

Playbook arpg_playbook() {
  return {.rules = rules_of<Arpg>(small_tables()), .control = arpg_control, .command = arpg_command};
}

}  // namespace parlor::sim
