// Runs a program's files, each once.
#pragma once

#include "parlor/game.h"
#include "script/sandbox/lua.h"

namespace parlor::script {

/// Adds `require` to the globals, runs the first files in their order, and pushes what the last of them returns.
void load_modules(lua_State* lua, const Files& files, const std::vector<std::string>& first_files);
/// Pushes a table of what each loaded file has returned, by the name of the file.
void push_modules(lua_State* lua);

}  // namespace parlor::script
