#pragma once

#include "parlor/data.h"
#include "script/sandbox/lua.h"

namespace parlor::script {

/// A room may store 4 MiB, which includes its seats and timers.
inline constexpr std::size_t max_state_bytes = 4'000'000;

/// Encodes a state in the forms that stubs.h describes. Throws BadValue with the path to what cannot be saved.
Data save_state(lua_State* lua, int index);

}  // namespace parlor::script
