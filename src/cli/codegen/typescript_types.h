// Writes types in TypeScript. They need no codecs, because values arrive in these shapes.
#pragma once

#include "cli/codegen/declarations.h"
#include "cli/codegen/source_text.h"

namespace parlor::codegen {

/// Gives the first line of a file. `advice` is a sentence that tells the reader how the file is written again.
std::string typescript_heading(std::string_view advice);

/// Gives the type as TypeScript spells it.
std::string typescript_type(const Type& type);

/// Exports an alias. An interface would not do, because it cannot be passed as a map of unknown values.
std::string typescript_alias(std::string_view name, std::string_view meaning);

/// Declares each type. `control` is the name of a game's control, whose optional fields may be left out.
std::string typescript_declarations(const Declarations& declarations, std::string_view control = {});

/// Gives the object type that has each route's `args` and `result`, as `Client.call` needs them.
std::string typescript_routes(const std::vector<RouteDescription>& routes);

/// Gives the type of what `Client.notify` takes.
std::string typescript_notify_data(const Type& data);

/// Adds underscores to the name until no declared type has it.
std::string undeclared_name(std::string name, const Declarations& declarations);

}  // namespace parlor::codegen
