// `parlor admin`, which is a client of docs/admin.md's API like any other.
#pragma once

#include "host/settings.h"

namespace parlor::cli {

struct AdminCall {
  std::string host;        // if empty, where these settings make the admin port listen
  std::uint16_t port = 0;  // the same, if 0
  std::string operation;
  std::map<std::string, std::string> arguments;  // those that are empty are left out
};

/// Prints the result as JSON. Throws with the server's refusal, or with why there was no answer.
void call_admin(const host::Settings& settings, const AdminCall& call);

}  // namespace parlor::cli
