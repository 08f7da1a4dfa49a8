#pragma once

#include "frontends/admin/loop_parts.h"
#include "net/http.h"

namespace parlor::admin {

/// Returns the site of the admin port. `loop_parts` is in the order of the loops. Call it before the loops start.
net::Site site(std::vector<LoopParts> loop_parts, std::string_view secret,
               net::Response (*console_page)(std::string_view path));

}  // namespace parlor::admin
