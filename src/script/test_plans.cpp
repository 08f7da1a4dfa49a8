#include "script/test_plans.h"

#include "script/csharp/csharp_plan.h"
#include "script/csharp/hosting/compiler.h"
#include "script/games.h"
#include "script/routes/lua_handler_plan.h"

namespace parlor::script {

TestPlans::TestPlans(GameFolder folder) : folder_(std::move(folder)) {
  if (folder_.form == GameFolder::Form::lua) return;
  std::string compiled = folder_.form == GameFolder::Form::built
                             ? folder_.files.front().text
                             : csharp::compile(folder_, {.with_tests = true, .is_for_debugger = true}).assembly;
  assembly_ = std::make_shared<const csharp::Assembly>(folder_.name, std::move(compiled));
}

testkit::UntypedPlan TestPlans::game_plan(const std::shared_ptr<const Rules>& game) const {
  return assembly_ ? csharp::csharp_plan(assembly_, game) : lua_plan(game, folder_.tests);
}

std::optional<HandlerPlan> TestPlans::handler_plan(int seats, const std::vector<std::string>& players) const {
  if (assembly_) return csharp::csharp_handler_plan(assembly_, folder_.files, players);
  if (!folder_.has("routes.lua")) return std::nullopt;
  return lua_handler_plan(folder_, seats, players);
}

}  // namespace parlor::script
