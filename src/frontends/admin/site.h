#pragma once

#include "frontends/admin/loop_parts.h"
#include "net/http.h"

namespace parlor::admin {

/// What the admin port serves. It takes a parts for each loop, in their order, before the loops start.
net::Site site(std::vector<LoopParts> loop_parts, std::string_view secret,
               net::Response (*console_page)(std::string_view path));

}  // namespace parlor::admin
