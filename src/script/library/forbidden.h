#pragma once

#include <string>
#include <string_view>

#include "script/sandbox/lua.h"

namespace parlor::script {

/// What the sandbox leaves out is nil, because libraries test for such names. If an error is about one of them, this
/// returns a clause that says why it is missing. Otherwise it returns "".
std::string advice_on_forbidden_name(std::string_view error_text);

/// Libraries copy such functions as os.clock into locals, even if they never call them. So while the files load, the
/// globals have stand-ins for whole libraries, whose functions all raise an error with the reason.
void add_stand_ins(lua_State* lua);
void remove_stand_ins(lua_State* lua);

}  // namespace parlor::script
