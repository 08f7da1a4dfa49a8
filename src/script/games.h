#pragma once

#include "parlor/routes.h"
#include "parlor/rules.h"
#include "parlor/testkit.h"

namespace parlor::script {

/// Makes a game from its Lua files, of which game.lua returns the game's table. Throws BadValue with the file and line
/// of a mistake.
std::shared_ptr<const Rules> lua_rules(std::string name, Files files);

/// Returns the handlers of routes.lua. Their routes are named "module.action". Throws BadValue.
Routes lua_routes(std::string module, Files files);

/// Returns the test kit's plan for a game that lua_rules() has made. The plan follows test.lua if there is one, and
/// otherwise tries random values that fit the game's fields. Throws BadValue.
testkit::UntypedPlan lua_plan(const std::shared_ptr<const Rules>& game, const std::optional<File>& test);

}  // namespace parlor::script
