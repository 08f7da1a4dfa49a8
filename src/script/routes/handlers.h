// Runs the functions of routes.lua as the server's handlers.
#pragma once

#include "parlor/routes.h"
#include "script/sandbox/program.h"
#include "script/values/shape.h"

namespace parlor::script {

/// A key of a Lua table.
using Index = std::variant<lua_Integer, std::string>;
/// The keys that lead from the file's table to a function.
using FunctionPath = std::vector<Index>;

void push_index(lua_State* lua, const Index& index);

/// One function of a routes.lua.
struct ScriptFunction {
  Program program;
  std::string module;
  FunctionPath path;
};

/// The handler refuses arguments that do not fit `args`. An answer that does not fit `result` is the script's error.
Routes::CallHandler call_handler(const ScriptFunction& function, const Shape& args, const std::optional<Shape>& result);
Routes::MessageHandler message_handler(const ScriptFunction& function);
/// Without `args`, the hook gets whatever the client has sent.
Routes::EnterHook enter_hook(const ScriptFunction& function, const std::optional<Shape>& args);
Routes::ExitHandler exit_handler(const ScriptFunction& function);
Routes::ResultHandler result_handler(const ScriptFunction& function);
Routes::ReplyHandler reply_handler(const ScriptFunction& function);
Routes::JobHandler job_handler(const ScriptFunction& function);

}  // namespace parlor::script
