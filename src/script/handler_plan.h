// How `parlor test` runs the handlers of a folder, in any language.
#pragma once

#include <map>

#include "parlor/routes.h"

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

  // These are from the author's test, and each may be empty.
  std::map<std::string, std::string> secrets{};
  Routes::JobHandler prepare{};
  /// Returns the status and the body of the reply, or nothing if there is to be none.
  std::function<std::optional<HttpReply>(const HttpRequest&, Random&)> answer{};
  std::function<Amounts(const Data& seat)> worth{};
};

/// Returns the file and line in which a table's statement is written, if it can be found.
std::optional<std::string> place_of_statement(std::string_view statement, const Files& files);

/// Returns the texts that random arguments choose from.
std::vector<std::string> texts_for_arguments(const std::vector<std::string>& players);

}  // namespace parlor::script
