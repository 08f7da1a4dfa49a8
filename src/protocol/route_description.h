#pragma once

#include "parlor/schema.h"

namespace parlor {

/// What a client needs to know of a call. The SDKs' calls are generated from these.
struct RouteDescription {
  std::string name;  // It has the form "module.action".
  Type args;
  Type result;
};

}  // namespace parlor
