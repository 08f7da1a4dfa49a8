#pragma once

#include "script/folder.h"
#include "script/handler_plan.h"

namespace parlor::script {

/// The folder must have a routes.lua. Random arguments name seats below `seats`. Throws BadValue.
HandlerPlan lua_handler_plan(const GameFolder& folder, int seats, const std::vector<std::string>& players);

}  // namespace parlor::script
