// Runs the functions of routes.lua as the server's handlers.
#pragma once

#include "parlor/routes.h"
#include "script/program.h"
#include "script/shape.h"

namespace parlor::script {

/// A key of a Lua table.
using Index = std::variant<lua_Integer, std::string>;
/// The keys that lead from the file's table to a function.
using FunctionPath = std::vector<Index>;

void push_index(lua_State* lua, const Index& index);

/// The handler refuses arguments that do not fit `args`. An answer that does not fit `result` is the script's error.
Routes::CallHandler call_handler(const Program& program, const FunctionPath& path, const Shape& args,
                                 const std::optional<Shape>& result);
Routes::MessageHandler message_handler(const Program& program, const FunctionPath& path);

}  // namespace parlor::script
