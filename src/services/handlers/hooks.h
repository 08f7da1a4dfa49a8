#pragma once

#include "services/handlers/handlers.h"
#include "services/seat_data_source.h"

namespace parlor::services::handlers {

/// Runs an author's on_enter, on_exit and on_result.
class Hooks final : public SeatDataSource {
 public:
  explicit Hooks(Registry& registry);

  bool serves(const LoopContext& context, const Info& game) const override;
  bool has_result_hook(const LoopContext& context, const Info& game) const override;
  std::optional<Type> args_type(const LoopContext& context, const Info& game) const override;
  Verdict check_args(const LoopContext& context, const Info& game, Node args) const override;
  void enter(LoopContext& context, const room::Entrant& entrant, store::Task stay,
             room::SeatHooks::Entered then) override;
  store::TaskKind exit_kind() const override { return store::TaskKind::exit; }

 private:
  const Directory::Hooks* hooks_of(const LoopContext& context, std::string_view game) const {
    return handlers_.directory(context).hooks_of(game);
  }

  Handlers& handlers_;
  bool stores_rooms_;
};

/// Runs on_enter, if there is one, and checks what it returns.
Data run_enter_hook(const Directory::Hooks& hooks, Context& context, const SeatEntry<Data>& entry);

}  // namespace parlor::services::handlers
