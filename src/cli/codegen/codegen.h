// Writes the source files that give a client its types and calls. docs/codegen.md describes them.
// Each function throws BadValue if a type cannot be generated, and the message names that type.
#pragma once

#include "cli/codegen/modules.h"
#include "parlor/game.h"
#include "parlor/schema.h"

namespace parlor::codegen {

/// These write the types of a game.
File csharp_game(std::string_view game, const Schema& schema);
File typescript_game(std::string_view game, const Schema& schema);

/// These write the calls of one module of an author's routes.
File csharp_module(const Module& module);
File typescript_module(const Module& module);

/// What the SDKs themselves can call.
struct BuiltIn {
  std::vector<RouteDescription> routes;
  std::vector<std::string> games_with_queries;
};

/// These write the built-in calls, which are a part of the SDKs.
Files csharp_sdk(const BuiltIn& built_in);
Files typescript_sdk(const BuiltIn& built_in);

}  // namespace parlor::codegen
