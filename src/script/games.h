#pragma once

#include "parlor/routes.h"
#include "parlor/rules.h"
#include "parlor/testkit.h"
#include "script/folder.h"

namespace parlor::script {

/// What a folder offers.
struct LoadedFolder {
  std::shared_ptr<const Rules> rules{};  // It is null if the folder has only handlers.
  Routes routes{};
  std::string client_code{};  // A game in C# has this generated code for Unity.
};

/// Loads a folder of any form. Throws BadValue with the file and line of a mistake.
LoadedFolder load_folder(const GameFolder& folder, bool is_for_debugger = false);

/// Makes a game again from its Rules::files(). A game may have changed its language since. Throws BadValue.
std::shared_ptr<const Rules> stored_rules(std::string name, Files files);

/// Makes a game from its Lua files, of which game.lua returns the game's table. Throws BadValue with the file and line
/// of a mistake.
std::shared_ptr<const Rules> lua_rules(std::string name, Files files);

/// Returns the handlers of routes.lua. Their routes are named "module.action". Throws BadValue.
Routes lua_routes(std::string module, Files files);

/// Returns the test kit's plan for a game that lua_rules() has made. The plan follows test.lua if there is one, and
/// otherwise tries random values that fit the game's fields. Throws BadValue.
testkit::UntypedPlan lua_plan(const std::shared_ptr<const Rules>& game, const Files& tests);

}  // namespace parlor::script
