#pragma once

#include "parlor/routes.h"
#include "script/csharp/assembly.h"

namespace parlor::script::csharp {

/// One attribute on one of the author's methods.
struct ListedHandler {
  enum class Kind { route, admin_route, job, on_enter, on_exit, on_result, on_reply, on_message, tables };
  BOOST_DESCRIBE_NESTED_ENUM(Kind, route, admin_route, job, on_enter, on_exit, on_result, on_reply, on_message, tables)
  Kind kind = Kind::route;
  std::string name;
  // Each kind has only some of the rest.
  std::optional<std::string> args;  // This and the next are types, in JSON.
  std::optional<std::string> result;
  std::string cron;
  Millis every_ms = 0;
  std::string dialect;
  std::optional<int> module;
  std::optional<int> code;
  bool framing_alone = false;
  std::vector<std::string> statements;
};
PARLOR_FIELDS(ListedHandler, kind, name, args, result, cron, every_ms, dialect, module, code, framing_alone, statements)

/// An operation names a handler by its index in this list. Throws BadValue.
std::vector<ListedHandler> list_handlers(const Assembly& assembly);

/// Each handler keeps the assembly loaded. Throws BadValue.
Routes csharp_routes(const std::shared_ptr<const Assembly>& assembly);

}  // namespace parlor::script::csharp
