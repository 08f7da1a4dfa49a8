#include "games/arpg/shop.h"

namespace parlor::arpg {
namespace {

Verdict check_item_and_count(const Item* item, int count) {
  if (count < 1 || count > max_count) return Refusal{"bad_count", "count: expected 1 to 99"};
  if (!item) return Refusal{"no_such_item", "there is no such item"};
  return {};
}

}  // namespace

Verdict check_buy(const Tables& tables, const Character& hero, const Buy& buy) {
  const Item* item = find(tables.items, buy.item);
  if (Verdict refusal = check_item_and_count(item, buy.count)) return refusal;
  if (!item->for_sale) return Refusal{"not_for_sale", "the shop does not sell that"};
  if (hero.gold < item->price * buy.count) return Refusal{"no_gold", "you cannot afford that"};
  if (!hero.has_room_for(buy.item, buy.count)) return Refusal{"bag_full", "your bag has no room for that"};
  return {};
}

Verdict check_sell(const Tables& tables, const Character& hero, const Sell& sell) {
  const Item* item = find(tables.items, sell.item);
  if (Verdict refusal = check_item_and_count(item, sell.count)) return refusal;
  if (hero.count_of(sell.item) < sell.count) return Refusal{"not_owned", "you do not have that many"};
  if (hero.gold + item->resale * sell.count > max_gold) return Refusal{"purse_full", "you cannot carry more gold"};
  return {};
}

Verdict check_equip(const Tables& tables, const Character& hero, const Equip& equip) {
  const Item* item = find(tables.items, equip.item);
  if (Verdict refusal = check_item_and_count(item, 1)) return refusal;
  if (hero.count_of(equip.item) == 0) return Refusal{"not_owned", "you do not have that"};
  if (item->kind == ItemKind::trophy) return Refusal{"not_wearable", "that is neither a weapon nor armor"};
  return {};
}

void apply_buy(const Tables& tables, Character& hero, const Buy& buy) {
  hero.gold -= find(tables.items, buy.item)->price * buy.count;
  hero.add(buy.item, buy.count);
}

void apply_sell(const Tables& tables, Character& hero, const Sell& sell) {
  hero.gold += find(tables.items, sell.item)->resale * sell.count;
  hero.remove(sell.item, sell.count);
}

void apply_equip(const Tables& tables, Character& hero, const Equip& equip) {
  if (find(tables.items, equip.item)->kind == ItemKind::weapon) {
    hero.weapon = equip.item;
  } else {
    hero.armor = equip.item;
  }
}

}  // namespace parlor::arpg
