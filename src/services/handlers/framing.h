#pragma once

#include "parlor/routes.h"

namespace parlor::services::handlers {

/// How a dialect's frames hold a code and a text, so that an author's handlers can take them.
struct Framing {
  std::string_view dialect;
  // These two throw BadValue.
  DialectMessage (*split)(std::string_view frame);
  std::string (*join)(const DialectMessage& message);
  bool has_modules = false;  // Its codes are then a module and a type.
};

}  // namespace parlor::services::handlers
