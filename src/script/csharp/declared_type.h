#pragma once

#include "parlor/schema.h"

namespace parlor::script::csharp {

/// Reads the JSON in which generated code describes a type.
Type declared_type(std::string_view json);

}  // namespace parlor::script::csharp
