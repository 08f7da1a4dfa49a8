#pragma once

#include "services/loop_context.h"

namespace parlor::services {

/// Gives the seats of some games their data, and takes it back. Worlds' characters are one source, and an author's
/// hooks are another. All loops share it.
class SeatDataSource {
 public:
  virtual bool serves(const LoopContext& context, const Info& game) const = 0;
  virtual bool has_result_hook(const LoopContext& /*context*/, const Info& /*game*/) const { return false; }
  virtual std::optional<Type> args_type(const LoopContext& /*context*/, const Info& /*game*/) const { return {}; }
  virtual Verdict check_args(const LoopContext& /*context*/, const Info& /*game*/, Node /*args*/) const { return {}; }

  /// It stores `stay` in the transaction that gives the data, if that is to be handed back. A task of exit_kind() then
  /// does so.
  virtual void enter(LoopContext& context, const room::Entrant& entrant, store::Task stay,
                     room::SeatHooks::Entered then) = 0;
  virtual store::TaskKind exit_kind() const = 0;

 protected:
  ~SeatDataSource() = default;
};

}  // namespace parlor::services
