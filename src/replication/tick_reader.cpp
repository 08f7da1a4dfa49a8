#include "replication/tick_reader.h"

#include "base/compact_patch.h"
#include "base/patch.h"
#include "parlor/scene.h"

namespace parlor::replication {

Data TickReader::take_view(Node whole) {
  types_.reset();
  const std::optional<Node> types = whole.find("types");
  if (!types) return Data(whole);
  types_.emplace(*types);
  const std::optional<Node> cumulative = types->find("cumulative");
  is_cumulative_ = cumulative && cumulative->boolean();
  std::string removal;
  Writer(removal).map(1).text("types").list(0);
  return apply_patch(whole, Node(removal));
}

Data TickReader::after_tick(Node view, Node push) const {
  Cursor parts = push.items();
  std::string patch;
  Writer out(patch);
  out.map(2).text("tick").list(1).value(parts.next()).text("view");
  if (const Node change = parts.next(); change.kind() != Kind::bytes) {
    out.value(change);
  } else {
    const std::optional<Node> game_view = view.find("view");
    if (!types_ || !game_view) throw BadValue("a compact patch has come before a view with its types");
    out.list(1).value(apply_compact(types_->view, *game_view, change.bytes(), is_cumulative_).node());
  }
  return apply_patch(view, Node(patch));
}

void TickReader::apply_entities(Entities& entities, Node changes) const {
  if (changes.kind() == Kind::bytes) return apply_compact_entities(entities, changes.bytes());
  for (Cursor items = changes.items(); items;) {
    const std::uint64_t id = items.next().unsigned_integer();
    const Node patch = items.next();
    if (patch.kind() == Kind::list && !patch.items()) {
      entities.erase(id);
    } else {
      entities[id] = apply_patch(entities[id].node(), patch);
    }
  }
}

void TickReader::apply_compact_entities(Entities& entities, std::string_view changes) const {
  if (!types_ || !types_->entity) throw BadValue("compact entities have come before a view with their type");
  for (CompactReader reader(changes, is_cumulative_); !reader.at_end();) {
    const std::uint64_t head = reader.varint();
    const std::uint64_t id = head / 4;
    const auto action = static_cast<CompactAction>(head % 4);
    if (!std::in_range<EntityId>(id) || action > CompactAction::change)
      throw BadValue("a compact patch is malformed: an entity's id or action is out of range");
    if (action == CompactAction::replace) {
      entities.insert_or_assign(id, reader.whole(*types_->entity));
      continue;
    }
    const auto held = entities.find(id);
    if (held == entities.end() && action == CompactAction::remove && is_cumulative_) continue;
    if (held == entities.end()) throw BadValue("a compact patch is malformed: there is no such entity");
    if (action == CompactAction::remove) {
      entities.erase(held);
    } else {
      held->second = reader.changed(*types_->entity, held->second.node());
    }
  }
}

}  // namespace parlor::replication
