// The context that a handler in routes.lua is given.
#pragma once

#include "parlor/routes.h"
#include "script/sandbox/lua.h"

namespace parlor::script {

/// The pushed functions work for as long as the call's Capabilities have the context.
void push_context(lua_State* lua, const Context& context);
void push_message(lua_State* lua, const DialectMessage& message);

/// Reads a number, or "module.type". Throws BadValue.
MessageCode code_at(lua_State* lua, int index);
/// This is like value_at(), but nil and an empty table become an empty map.
Data fields_at(lua_State* lua, int index, std::string_view name);

}  // namespace parlor::script
