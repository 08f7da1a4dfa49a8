#pragma once

#include "parlor/schema.h"

namespace parlor {

/// What a client needs to know of a route. The SDKs' methods are generated from these.
struct RouteDescription {
  std::string name;  // It has the form "module.action".
  Type args;
  Type result;
  bool is_notify = false;  // A notify gets no reply, so it has no result.
};

}  // namespace parlor
