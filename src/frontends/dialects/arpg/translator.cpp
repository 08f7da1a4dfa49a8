#include "frontends/dialects/arpg/translator.h"

#include "base/patch.h"
#include "frontends/dialects/arpg/messages.h"

namespace parlor::dialects::arpg {
namespace {

using Entity = game::Arpg::Entity;

const char* name_of(auto choice) { return boost::describe::enum_to_string(choice, ""); }

void put_kill(std::string& out, const game::Kill& kill) {
  put(out, news::kill, kill.monster, kill.experience, kill.gold, kill.item.value_or(""));
}

void put_chat(std::string& out, Node line) {
  constexpr std::size_t piece_bytes = 120;  // This leaves room for a seat of four digits, and for the flag.
  for (std::string_view rest = line.find("text")->text(); !rest.empty();) {
    const std::string_view piece = head_of(rest, piece_bytes);
    rest.remove_prefix(piece.size());
    put(out, news::chat, line.find("seat")->integer(), rest.empty() ? 0 : 1, piece);
  }
}

void put_entity(std::string& out, EntityId id, const std::optional<Entity>& was, const Entity& now) {
  // Another hero can take a seat, and with it an id, between two ticks.
  if (!was || was->name != now.name || was->guest != now.guest) {
    put(out, news::appear, id, now.at.x, now.at.y, now.life, now.max_life, now.level, name_of(now.kind), now.name);
    if (now.guest) put(out, news::guest, id);
    return;
  }

  const auto numbers = [](const Entity& entity) {
    return std::tie(entity.at, entity.life, entity.max_life, entity.level);
  };
  if (numbers(*was) != numbers(now)) put(out, news::change, id, now.at.x, now.at.y, now.life, now.max_life, now.level);
  if (now.deed && now.deed != was->deed) put(out, news::deed, id, now.deed->target, now.deed->skill);
}

}  // namespace

void Translator::see_whole(Node room_view, std::string& out) {
  for (const auto& [id, entity] : std::exchange(entities_, {})) put(out, news::vanish, id);
  seat_ = room_view.find("seat")->integer();
  hero_ = Data(*room_view.find("view"));
  tell_status(out);
}

void Translator::see(const Notice& notice, std::string& out) {
  const Node data = notice.data.node();
  if (notice.topic == Topic::chat) put_chat(out, data);
  if (notice.topic == Topic::event) put_kill(out, parlor::decode<game::Kill>(*data.find("data")));
  if (notice.topic == Topic::patch && data.find("view")) patch_hero(*data.find("view"), out);
  if (notice.topic != Topic::tick) return;

  const auto [tick, patch, ack, spare, entities] = parlor::decode<std::array<Data, 5>>(data);
  patch_hero(patch.node(), out);
  for (Cursor items = entities.node().items(); items;) {
    const auto id = parlor::decode<EntityId>(items.next());
    patch_entity(id, items.next(), out);
  }
}

void Translator::patch_hero(Node patch, std::string& out) {
  if (patch.kind() == Kind::map && !patch.entries()) return;
  hero_ = apply_patch(hero_.node(), patch);
  tell_status(out);
}

void Translator::tell_status(std::string& out) {
  const game::Character now = hero();
  const std::string status = text_of(seat_, now.life, now.mana, now.level, now.experience, now.gold);
  if (std::exchange(status_, status) != status) put_frame(out, news::status, status);
}

void Translator::patch_entity(EntityId id, Node patch, std::string& out) {
  if (patch.kind() == Kind::list && !patch.items()) {
    entities_.erase(id);
    return put(out, news::vanish, id);
  }
  Data& entity = entities_[id];
  const auto was = parlor::decode<std::optional<Entity>>(entity.node());
  entity = apply_patch(entity.node(), patch);
  put_entity(out, id, was, parlor::decode<Entity>(entity.node()));
}

void put_characters(std::string& out, Node character_list) {
  for (Cursor characters = character_list.find("characters")->items(); characters;) {
    const Node listed = characters.next();
    const auto hero = parlor::decode<game::Character>(*listed.find("character"), Missing::keep_default);
    put(out, page_of(request::characters), hero.level, listed.find("name")->text());
  }
}

void put_map(std::string& out, const game::Tables& tables) {
  constexpr std::size_t page_tiles = 100;
  for (std::size_t y = 0; y < tables.map.rows.size(); ++y) {
    const std::string_view row = tables.map.rows[y];
    for (std::size_t x = 0; x < row.size(); x += page_tiles)
      put(out, page_of(request::map), x, y, row.substr(x, page_tiles));
  }
}

void put_skills(std::string& out, const game::Tables& tables) {
  for (const game::Skill& skill : tables.skills) {
    put(out, page_of(request::skills), skill.id, name_of(skill.effect), skill.power, skill.range, skill.radius,
        skill.mana, skill.cooldown, skill.name);
  }
}

void put_wares(std::string& out, const game::Tables& tables) {
  for (const game::Item& item : tables.items) {
    put(out, page_of(request::wares), item.id, name_of(item.kind), item.power, item.price, item.resale,
        item.for_sale ? 1 : 0, item.name);
  }
}

void put_bag(std::string& out, const game::Character& hero) {
  for (const auto& [item, count] : hero.bag)
    put(out, page_of(request::bag), item, count, item == hero.weapon || item == hero.armor ? 1 : 0);
}

}  // namespace parlor::dialects::arpg
