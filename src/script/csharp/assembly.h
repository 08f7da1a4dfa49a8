#pragma once

#include "script/csharp/hosting/runtime.h"

namespace parlor::script::csharp {

/// One version of a compiled folder, loaded into .NET. It is unloaded after its last rules, handler and match are gone.
struct Assembly {
  /// .NET must have started. Throws BadValue.
  Assembly(std::string game_name, std::string compiled);

  std::string name;
  std::string bytes;
  Handle handle;
};

}  // namespace parlor::script::csharp
