// A world is too large to show whole. Each tick it lists its entities, and each player is sent those nearby.
#pragma once

#include "parlor/game.h"
#include "parlor/geometry.h"

namespace parlor {

using EntityId = std::uint32_t;

class UntypedScene {
 public:
  virtual void show(EntityId id, Vec at, Node entity) = 0;
  virtual void look(Seat seat, Vec from) = 0;

 protected:
  ~UntypedScene() = default;
};

template <class Entity>
class Scene {
 public:
  explicit Scene(UntypedScene& scene) : scene_(scene) {}

  /// Call this once for each entity. Every nearby player sees all of it, so what only its owner may know belongs in the
  /// view.
  void show(EntityId id, Vec at, const Entity& entity) {
    encoded_.clear();
    Writer out(encoded_, Reals::finite);
    detail::write(out, entity);
    scene_.show(id, at, Node(encoded_));
  }

  /// Sets the point that a seat sees from. A seat without one sees nothing.
  void look(Seat seat, Vec from) { scene_.look(seat, from); }

 private:
  UntypedScene& scene_;
  std::string encoded_;
};

}  // namespace parlor
