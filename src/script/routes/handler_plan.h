// How `parlor test` runs the handlers of a Lua folder.
#pragma once

#include <map>

#include "parlor/routes.h"
#include "script/folder.h"

namespace parlor::script {

struct HandlerPlan {
  using Arguments = std::function<Data(Random&)>;
  using Amounts = std::map<std::string, std::int64_t>;  // The key is a currency.

  struct Call {
    std::string name;
    Routes::CallHandler handler;
    Arguments arguments;
    bool is_admin = false;
  };
  struct Table {
    std::string statement;
    std::string place;  // This is its file and line.
  };

  Routes routes;
  std::vector<Table> tables{};
  std::vector<Call> calls{};  // These are the routes and the admin routes.
  Arguments entry_arguments{};

  // These are from test.lua, and each may be empty.
  std::map<std::string, std::string> secrets{};
  Routes::JobHandler prepare{};
  /// Returns the status and the body of the reply, or nothing if there is to be none.
  std::function<std::optional<HttpReply>(const HttpRequest&, Random&)> answer{};
  std::function<Amounts(const Data& seat)> worth{};
};

/// The folder must have a routes.lua. Random arguments name seats below `seats`, and often have one of `players` for a
/// text. Throws BadValue.
HandlerPlan lua_handler_plan(const GameFolder& folder, int seats, const std::vector<std::string>& players);

}  // namespace parlor::script
