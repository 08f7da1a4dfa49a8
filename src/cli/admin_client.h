// `parlor admin`, which is a client of docs/admin.md's API like any other.
#pragma once

#include "host/settings.h"

namespace parlor::cli {

struct AdminCall {
  std::string host;        // If this is empty, the setting admin.bind gives the host.
  std::uint16_t port = 0;  // If this is 0, the setting ports.admin gives the port.
  std::string operation;
  std::map<std::string, Data> arguments;

  void add_text(const std::string& name, const std::string& text);
  /// Throws SetupError if it is not JSON.
  void add_json(const std::string& name, const std::string& json);
};

/// Prints the result as JSON. Throws with the server's refusal, or with the reason why there was no answer.
void call_admin(const host::Settings& settings, const AdminCall& call);

}  // namespace parlor::cli
