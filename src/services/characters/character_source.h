#pragma once

#include "services/registry.h"
#include "services/seat_data_source.h"

namespace parlor::services::characters {

/// In a world, a seat's data is its player's character.
class CharacterSource final : public SeatDataSource {
 public:
  explicit CharacterSource(Registry& registry);

  bool serves(const LoopContext& /*context*/, const Info& game) const override { return game.is_world(); }
  void enter(LoopContext& context, const room::Entrant& entrant, store::Task stay,
             room::SeatHooks::Entered then) override;
  store::TaskKind exit_kind() const override { return store::TaskKind::character; }

 private:
  bool stores_rooms_;
};

}  // namespace parlor::services::characters
