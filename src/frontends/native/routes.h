#pragma once

#include "frontends/native/messages.h"
#include "frontends/native/route.h"

namespace parlor::native {

/// Whether it is in a module such as `room`, all of whose actions are kept for Parlor.
bool is_built_in_module(std::string_view route);

void run_call(const Request& request, const Call& call);

Verdict run_notify(session::Session& session, const Notify& notify);

}  // namespace parlor::native
