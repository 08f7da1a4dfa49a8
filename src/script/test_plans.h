#pragma once

#include "parlor/testkit.h"
#include "script/folder.h"
#include "script/handler_plan.h"

namespace parlor::script {
namespace csharp {
struct Assembly;
}

/// A folder's test, in any language. Where the author has written none, the plans try random values that fit. Each
/// function throws BadValue.
class TestPlans {
 public:
  /// load_folder() must have loaded the folder.
  explicit TestPlans(GameFolder folder);

  /// `game` is the one that load_folder() has made.
  testkit::UntypedPlan game_plan(const std::shared_ptr<const Rules>& game) const;
  /// Returns nothing if the folder has no handlers. Random arguments name seats below `seats`, and often have one of
  /// `players` for a text.
  std::optional<HandlerPlan> handler_plan(int seats, const std::vector<std::string>& players) const;

 private:
  GameFolder folder_;
  std::shared_ptr<const csharp::Assembly> assembly_;  // It has the folder's C# with its tests, and is null for Lua.
};

}  // namespace parlor::script
