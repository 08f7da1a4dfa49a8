#include "sim/panorama.h"

#include "sim/schedule.h"

namespace parlor::sim {

Panorama::Panorama(const match::RoomState& state) : sight_(state.info().sight) { state.show(*this); }

std::string Panorama::flaw_in(const replication::Entities& copy, Seat seat) const {
  const auto eye = eyes_.find(seat);
  const auto is_within = [&](const Body& body, int range) {
    return eye != eyes_.end() && within(body.at, eye->second, range);
  };
  for (const auto& [id, value] : copy) {
    const auto body = bodies_.find(id);
    if (body == bodies_.end()) return fmt::format("entity {}, which is gone", id);
    if (!is_within(body->second, sight_ + sight_ / 8)) return fmt::format("entity {}, which is out of range", id);
    if (value != body->second.value)
      return fmt::format("{} for the entity {}", value.node(), body->second.value.node());
  }
  for (const auto& [id, body] : bodies_) {
    if (is_within(body, sight_) && !copy.contains(id))
      return fmt::format("nothing of entity {}, which is in sight", id);
  }
  return "";
}

}  // namespace parlor::sim
