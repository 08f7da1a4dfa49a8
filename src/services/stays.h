#pragma once

#include "services/registry.h"

namespace parlor::services {

/// Connects the rooms of one loop to the sources of their seats' data.
class Stays final : public room::SeatHooks {
 public:
  /// `context` may be made later.
  Stays(LoopContext& context, const Registry& registry) : context_(context), registry_(registry) {}

  bool has_stays(const Info& game) const override { return source_for(game) != nullptr; }
  bool has_result_hook(const Info& game) const override;
  std::optional<Type> args_type(const Info& game) const override;
  Verdict check_args(const Info& game, const std::optional<Data>& args) const override;

  void enter(const Info& game, room::Entrant entrant, Entered then) override;
  void give_back(std::vector<std::int64_t> stays, std::function<void()> then) override;

  void on_stays_ended(const Info& game, const std::vector<std::int64_t>& stays) override;
  void on_result_stored(const Info& game, std::int64_t task) override;

 private:
  SeatDataSource* source_for(const Info& game) const;

  LoopContext& context_;
  const Registry& registry_;
  std::vector<std::int64_t> to_give_back_;  // The database has failed to take these back.
  net::Timer retry_timer_{[this] { give_back(std::exchange(to_give_back_, {}), [] {}); }};
};

}  // namespace parlor::services
