#pragma once

#include "parlor/context.h"
#include "script/csharp/hosting/runtime.h"

namespace parlor::script::csharp {

/// Answers what a handler of that module asks of its context. Both must outlive the Answerer.
Answerer answerer_for(Context& context, std::string_view module);

}  // namespace parlor::script::csharp
