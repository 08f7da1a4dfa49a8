// A game's types for its clients, written from its schema. docs/codegen.md describes what comes out.
#pragma once

#include "parlor/game.h"
#include "parlor/schema.h"

namespace parlor::codegen {

/// Both throw BadValue, naming a type that cannot be generated.
File csharp(std::string_view game, const Schema& schema);
File typescript(std::string_view game, const Schema& schema);

}  // namespace parlor::codegen
