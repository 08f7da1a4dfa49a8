#pragma once

#include "parlor/rules.h"
#include "script/csharp/assembly.h"

namespace parlor::script::csharp {

/// A game's only stored file. The compiled form is stored, so that its matches go on where there is no compiler.
inline constexpr const char* assembly_file = "game.dll";

/// Returns null if the assembly has only handlers. Throws BadValue.
std::shared_ptr<const Rules> csharp_rules(std::shared_ptr<const Assembly> assembly);

}  // namespace parlor::script::csharp
