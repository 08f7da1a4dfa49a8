// The test kit's plans for a folder in C#. They follow the assembly's test class, if it has one. Both throw BadValue.
#pragma once

#include "parlor/testkit.h"
#include "script/csharp/assembly.h"
#include "script/handler_plan.h"

namespace parlor::script::csharp {

/// `game` may be from another assembly of the same sources, such as one without the tests.
testkit::UntypedPlan csharp_plan(const std::shared_ptr<const Assembly>& assembly,
                                 const std::shared_ptr<const Rules>& game);

/// Returns nothing if the assembly has no handlers. `sources` give the tables their lines.
std::optional<HandlerPlan> csharp_handler_plan(const std::shared_ptr<const Assembly>& assembly, const Files& sources,
                                               const std::vector<std::string>& players);

}  // namespace parlor::script::csharp
