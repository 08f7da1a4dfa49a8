// The difference between two values. docs/protocol.md gives the format.
#pragma once

#include "parlor/data.h"

namespace parlor {

/// A map is patched key by key. A value inside it is replaced whole if that is shorter.
Data diff(Node before, Node after);

Data apply_patch(Node before, Node patch);

}  // namespace parlor
