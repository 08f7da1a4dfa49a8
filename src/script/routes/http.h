// A request to another server and its reply, as a script sees them.
#pragma once

#include "parlor/context.h"
#include "script/sandbox/lua.h"

namespace parlor::script {

/// The table's `on_reply` names a handler of that module. Throws BadValue.
HttpRequest request_at(lua_State* lua, int index, std::string_view module);
void push_reply(lua_State* lua, const HttpReply& reply);

}  // namespace parlor::script
