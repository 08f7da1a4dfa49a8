#pragma once

#include "parlor/frames.h"
#include "parlor/schema.h"
#include "script/csharp/assembly.h"

namespace parlor::script::csharp {

/// What a class of rules declares.
struct Outline {
  Info info;  // Its name points into the assembly.
  Schema schema;
  FrameSettings frame_settings{};
  bool has_turns = false;
  bool has_bot = false;
  bool has_on_clock = false;
  bool has_upgrade = false;
  bool has_one_view = false;
};

/// Returns nothing if the assembly has only handlers. Throws BadValue for a setting that is out of its range.
std::optional<Outline> read_outline(const Assembly& assembly);

}  // namespace parlor::script::csharp
